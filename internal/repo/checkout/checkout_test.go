package checkout_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/repo/checkout"
)

const title = "data/programs/title/2026/05/01.csv"

// sparse returns a checkout that has a single file, and its root.
func sparse(t *testing.T) (*checkout.Checkout, string) {
	t.Helper()
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, fstest.MapFS{title: {Data: []byte("text")}}))
	c, err := checkout.Open(root)
	require.NoError(t, err)
	return c, root
}

func TestOpenTakesTheDataFolderUnderAnyName(t *testing.T) {
	_, root := sparse(t)
	renamed := filepath.Join(root, "races")
	require.NoError(t, os.Rename(filepath.Join(root, "data"), renamed))

	c, err := checkout.Open(renamed + string(filepath.Separator))
	require.NoError(t, err)

	assert.Equal(t, filepath.Join(renamed, "estimate", "new.csv"), c.Path("data/estimate/new.csv"))
	data, err := fs.Sub(c, "data")
	require.NoError(t, err)
	assert.NoError(t, fstest.TestFS(data, "programs/title/2026/05/01.csv"))
}

func TestOpenRefusesWhatIsNoRepository(t *testing.T) {
	_, root := sparse(t)
	for name, dir := range map[string]string{
		"an empty folder":    t.TempDir(),
		"an absent folder":   filepath.Join(root, "absent"),
		"a file":             filepath.Join(root, title),
		"a folder too deep":  filepath.Join(root, "data", "programs"),
		"a folder too high":  filepath.Dir(root),
		"an unset $VARIABLE": "",
	} {
		_, err := checkout.Open(dir)
		assert.ErrorContains(t, err, "is not a repository", name)
	}
}

func TestOnlyNothingIsAbsent(t *testing.T) {
	c, _ := sparse(t)
	for _, name := range []string{"data/programs/title/2026/05/02.csv", "data/previews/sui/2026/05/01.csv", "README.md"} {
		_, err := c.Open(name)
		assert.ErrorIs(t, err, fs.ErrNotExist, name)
	}
}

func TestNamesCannotLeaveTheCheckout(t *testing.T) {
	c, _ := sparse(t)
	_, err := c.Open("data/../data/programs")
	assert.ErrorIs(t, err, fs.ErrInvalid)
}

func TestWhatCannotBeReadIsNotAbsent(t *testing.T) {
	brokenLink := func(path string) error { return os.Symlink(path+".gone", path) }
	for name, test := range map[string]struct {
		replace string
		with    func(path string) error
	}{
		"a broken link to the file":  {title, brokenLink},
		"a broken link to its month": {"data/programs/title/2026/05", brokenLink},
		"a broken link to a family":  {"data/programs/title", brokenLink},
		"a folder for the file":      {title, func(path string) error { return os.Mkdir(path, 0o777) }},
		"a file for its year":        {"data/programs/title/2026", func(path string) error { return os.WriteFile(path, nil, 0o666) }},
		"a pipe that nobody writes":  {title, makePipe},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := sparse(t)
			require.NoError(t, os.RemoveAll(c.Path(test.replace)))
			if err := test.with(c.Path(test.replace)); err != nil {
				t.Skipf("this system cannot make one: %v", err)
			}
			_, err := c.Open(title)
			require.ErrorContains(t, err, title)
			assert.NotErrorIs(t, err, fs.ErrNotExist)
		})
	}
}
