package load

import (
	"context"
	"fmt"
	"path"
	"regexp"

	"github.com/boatparity/boatparity/internal/jobs/export"
)

const (
	jsonType    = "application/json"
	parquetType = "application/vnd.apache.parquet"
)

var sha256Pattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// partitionName returns the name in the bucket of one version of a month.
func partitionName(key export.Key, sha256 string) string {
	return path.Join(path.Dir(key.Path()), sha256+".parquet")
}

// readManifest returns the folder's manifest, which is empty if its generation
// is absent.
func (b *Bucket) readManifest(ctx context.Context) (export.Manifest, document, error) {
	doc, err := b.read(ctx, export.ManifestName)
	if err != nil || doc.generation == absent {
		return export.Manifest{}, doc, err
	}
	m, err := parsePushedManifest(doc.data)
	if err != nil {
		return export.Manifest{}, doc, fmt.Errorf("%s is not a manifest that this boatload pushes: %w; push to another prefix", b.url(export.ManifestName), err)
	}
	return m, doc, nil
}

func parsePushedManifest(data []byte) (export.Manifest, error) {
	m, err := export.ParseManifest(data)
	if err != nil {
		return export.Manifest{}, err
	}
	for _, r := range m.Partitions {
		if !sha256Pattern.MatchString(r.SHA256) || r.File != partitionName(r.Key, r.SHA256) {
			return export.Manifest{}, fmt.Errorf("the path %q is not named after its sha256", r.File)
		}
	}
	return m, nil
}
