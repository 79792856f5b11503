package load

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"strconv"

	"google.golang.org/api/googleapi"
	"google.golang.org/api/storage/v1"
)

// maxDocumentSize limits the size of a manifest or a ledger. A century of
// months needs about a quarter of it.
const maxDocumentSize = 4 << 20

// errConflict means that another process has written the object since it was read.
var errConflict = errors.New("another process has replaced it")

// generation is the version of an object that Cloud Storage assigns.
type generation int64

// absent is the generation of an object that does not exist.
const absent generation = 0

// Bucket reads and writes the objects of a folder. Its methods take names that
// are relative to the folder.
type Bucket struct {
	Folder
	objects *storage.ObjectsService
	retrier retrier
}

// document is a small object as it was read.
type document struct {
	data       []byte
	generation generation
}

// read returns a manifest or a ledger. If the object does not exist, it returns
// no error and the generation [absent].
func (b *Bucket) read(ctx context.Context, name string) (document, error) {
	doc, err := retry(ctx, b.retrier, "read "+b.url(name), func(ctx context.Context) (document, error) {
		reply, err := b.objects.Get(b.Bucket, b.object(name)).Context(ctx).Download()
		if raw, ok := errors.AsType[*googleapi.Error](err); ok {
			// Unlike the other calls, Download does not parse the error's reason and message.
			err = googleapi.CheckResponseWithBody(&http.Response{StatusCode: raw.Code}, []byte(raw.Body))
		}
		if err != nil {
			return document{}, err
		}
		defer func() { _ = reply.Body.Close() }()
		number, err := strconv.ParseInt(reply.Header.Get("X-Goog-Generation"), 10, 64)
		if err != nil {
			return document{}, errors.New("the reply does not give the object's generation")
		}
		data, err := io.ReadAll(io.LimitReader(reply.Body, maxDocumentSize+1))
		return document{data, generation(number)}, err
	})
	switch {
	case refusedWith(err, http.StatusNotFound):
		return document{}, nil
	case len(doc.data) > maxDocumentSize:
		return document{}, fmt.Errorf("%s is larger than %d MiB, so boatload did not write it: use another prefix", b.url(name), maxDocumentSize>>20)
	}
	return doc, b.explain(err)
}

// list returns, by full name, the objects whose names begin with prefix.
func (b *Bucket) list(ctx context.Context, prefix string) (map[string]*storage.Object, error) {
	found, err := retry(ctx, b.retrier, "list "+b.url(prefix), func(ctx context.Context) (map[string]*storage.Object, error) {
		found := make(map[string]*storage.Object)
		return found, b.objects.List(b.Bucket).Prefix(b.object(prefix)).Pages(ctx, func(page *storage.Objects) error {
			for _, object := range page.Items {
				found[object.Name] = object
			}
			return nil
		})
	})
	return found, b.explain(err)
}

// write stores data if the object still has the expected generation. Otherwise
// it returns errConflict, unless the object already holds the same data.
func (b *Bucket) write(ctx context.Context, name, contentType string, data []byte, expected generation) error {
	// Without no-store, a public bucket's cache could serve an old manifest.
	object := storage.Object{Name: b.object(name), ContentType: contentType, CacheControl: "no-store", Crc32c: checksum(data)}
	_, err := retry(ctx, b.retrier, "write "+b.url(name), func(ctx context.Context) (*storage.Object, error) {
		return b.objects.Insert(b.Bucket, &object).IfGenerationMatch(int64(expected)).
			Media(bytes.NewReader(data), googleapi.ContentType(contentType), googleapi.ChunkSize(0)).Context(ctx).Do()
	})
	if !refusedWith(err, http.StatusPreconditionFailed) {
		return b.explain(err)
	}
	// The precondition also fails when we retry our own write after its reply was
	// lost, so check what the object holds.
	current, err := retry(ctx, b.retrier, "read "+b.url(name), func(ctx context.Context) (*storage.Object, error) {
		return b.objects.Get(b.Bucket, object.Name).Context(ctx).Do()
	})
	switch {
	case err == nil && holds(current, data):
		return nil
	case err == nil || refusedWith(err, http.StatusNotFound):
		return fmt.Errorf("write %s: %w", b.url(name), errConflict)
	}
	return b.explain(err)
}

// holds reports whether the object has the size and the checksum of data.
func holds(object *storage.Object, data []byte) bool {
	return object != nil && object.Size == uint64(len(data)) && object.Crc32c == checksum(data)
}

func checksum(data []byte) string {
	sum := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint32(nil, sum))
}

func (b *Bucket) explain(err error) error {
	return advice{
		http.StatusForbidden: "this account needs the permissions of roles/storage.objectUser on the bucket " + b.Bucket,
		http.StatusNotFound:  fmt.Sprintf("there is no bucket %s: check its name, or create it with `gcloud storage buckets create gs://%[1]s`", b.Bucket),
	}.explain(err)
}
