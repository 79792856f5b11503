package load

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	bucketPattern  = regexp.MustCompile(`^[a-z0-9]([a-z0-9._-]*[a-z0-9])?$`)
	datasetPattern = regexp.MustCompile(`^((?:[a-z0-9.-]+:)?[a-z0-9-]+):(\w+)$`)
)

// Folder is a bucket and a prefix in it.
type Folder struct {
	Bucket string
	Prefix string // without a slash at either end; may be empty
}

// ParseFolder reads gs://BUCKET or gs://BUCKET/PREFIX.
func ParseFolder(text string) (Folder, error) {
	rest, hasScheme := strings.CutPrefix(text, "gs://")
	bucket, prefix, _ := strings.Cut(strings.TrimRight(rest, "/"), "/")
	isOdd := func(part string) bool { return part == "" || part == "." || part == ".." }
	switch {
	case !hasScheme || !bucketPattern.MatchString(bucket):
		return Folder{}, errors.New("use gs://BUCKET/PREFIX, with the bucket's name in lower case")
	case strings.Contains(prefix, "*"):
		return Folder{}, errors.New("BigQuery would take the * for a wildcard: use another prefix")
	case !utf8.ValidString(prefix) || strings.ContainsFunc(prefix, unicode.IsControl):
		return Folder{}, errors.New("the prefix must be UTF-8 without control characters")
	case prefix != "" && slices.ContainsFunc(strings.Split(prefix, "/"), isOdd):
		return Folder{}, errors.New(`no part of the prefix may be empty, "." or ".."`)
	}
	return Folder{bucket, prefix}, nil
}

func (f Folder) String() string { return f.url("") }

// object returns the full name in the bucket of the folder's file.
func (f Folder) object(name string) string { return path.Join(f.Prefix, name) }

func (f Folder) url(name string) string { return "gs://" + path.Join(f.Bucket, f.object(name)) }

// Dataset names a BigQuery dataset.
type Dataset struct {
	Project string
	Name    string
}

// ParseDataset reads PROJECT:DATASET. The project may begin with a domain, as
// in example.com:project.
func ParseDataset(text string) (Dataset, error) {
	match := datasetPattern.FindStringSubmatch(text)
	if match == nil {
		return Dataset{}, errors.New("use PROJECT:DATASET, such as my-project:races; a dataset's name has only letters, digits and _")
	}
	return Dataset{match[1], match[2]}, nil
}

func (d Dataset) String() string { return d.Project + ":" + d.Name }
