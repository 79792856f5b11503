package engine

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// A large shard has enough rows to find the causes of the whole check, so merging adds
// its counts to the others'. A small one has not. Its report carries its tables instead,
// and merging looks for causes in all of them together, as a single run does.
//
// The reports of tables that are equal must not give their rows away. So the tables are
// encrypted, and only a shard in which a table differs has the key to it.

// maxCarriedBytes is the size of the tables that a shard's report may carry.
const maxCarriedBytes = 1 << 20

// carriedTables gathers the tables for [report.Shard].
type carriedTables struct {
	pairs  []report.StoredPair
	bytes  int
	isFull bool
	file   bytes.Buffer
}

// Write adds to the file that is being stored.
func (c *carriedTables) Write(data []byte) (int, error) {
	c.bytes += len(data)
	if c.bytes > maxCarriedBytes {
		return 0, errors.New("the shard is too large to carry its tables")
	}
	return c.file.Write(data)
}

func (c *carriedTables) add(ctx context.Context, part causes.Part, files pair[File], options *compare.Options) {
	if c.isFull || slices.ContainsFunc(files[:], func(f File) bool { return f.Source.Absent() || f.Opaque != nil }) {
		return
	}
	stored := report.StoredPair{Group: part.Group, Name: part.Name, Alone: part.Alone, Interleaved: part.Interleaved}
	var err error
	stored.Options, err = json.Marshal(options)
	c.bytes += len(stored.Options)
	for i := 0; i < len(files) && err == nil; i++ {
		c.file = bytes.Buffer{}
		stored.Extensions[i], err = formats.Store(ctx, c, files[i].Source, options.Hints())
		stored.Files[i] = c.file.Bytes()
	}
	c.pairs = append(c.pairs, stored)
	if err != nil || len(options.Mask) > 0 {
		*c = carriedTables{isFull: true}
	}
}

// sealInto encrypts the tables, and adds them to a shard's report. Every shard gets
// the same keys, from the hashes of the single input files, which no report has.
func (c *carriedTables) sealInto(shard *report.Shard, groups []report.Group, inputs fingerprint.Files) {
	shard.Tables, shard.HasTables, shard.Keys = c.pairs, !c.isFull, map[string][]byte{}
	for _, group := range groups {
		key := sha256.Sum256(fmt.Appendf(nil, "%q %q", group.Name, inputs))
		if group.Verdict == report.Different && shard.HasTables {
			shard.Keys[group.Name] = key[:]
		}
		for i := range c.pairs {
			if stored := &c.pairs[i]; stored.Group == group.Name {
				for side, text := range stored.Files {
					stored.Files[side] = cipherOf(key[:]).Seal(nil, nil, text, nil)
				}
			}
		}
	}
}

func cipherOf(key []byte) cipher.AEAD {
	ofRightLength := sha256.Sum256(key) // so nothing below can fail
	block, _ := aes.NewCipher(ofRightLength[:])
	gcm, _ := cipher.NewGCMWithRandomNonce(block)
	return gcm
}

func mergeCauses(ctx context.Context, doc *report.Report, facts report.Facts, parts []Part) {
	if doc.Verdict != report.Different {
		return
	}
	var shards []*report.Report
	for _, part := range parts {
		shards = append(shards, part.Report)
	}
	causes.Merge(doc, shards)
	finder := causes.NewFinder()
	defer finder.Close() //nolint:errcheck // temporary
	if observeCarried(ctx, finder, parts) {
		doc.Causes, doc.SuggestedFlags = nil, nil
		finder.Explain(ctx, doc)
	}
	if !comparedAll(doc, facts) {
		doc.SuggestedFlags = nil
	}
}

// observeCarried compares the shards' tables again, and reports whether it had them all.
func observeCarried(ctx context.Context, finder *causes.Finder, parts []Part) bool {
	if slices.ContainsFunc(parts, func(part Part) bool { return !part.Shard.HasTables }) {
		return false
	}
	keys := map[string][]byte{}
	for _, part := range parts {
		maps.Copy(keys, part.Shard.Keys)
	}
	for _, part := range parts {
		for _, stored := range part.Shard.Tables {
			if keys[stored.Group] == nil { // it is equal in every shard
				continue
			}
			options := compare.Options{Observer: finder.Observer(causes.Part{Group: stored.Group, Name: stored.Name, Alone: stored.Alone, Interleaved: stored.Interleaved})}
			source := func(i int) table.Source {
				text, err := cipherOf(keys[stored.Group]).Open(nil, nil, stored.Files[i], nil)
				if err != nil {
					return table.Unreadable(stored.Name, err)
				}
				return formats.Stored(blob.Bytes("table"+stored.Extensions[i], text))
			}
			if json.Unmarshal(stored.Options, &options) != nil {
				return false
			}
			if _, err := compare.Tables(ctx, stored.Name, source(0), source(1), &options); err != nil {
				return false
			}
		}
	}
	return true
}
