package manualtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/synth"
)

const root = "../../.."

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```$")
	anyBlock   = regexp.MustCompile("(?ms)^```.*?^```$")
	link       = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
)

// pages returns the text of each page by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	boats, err := filepath.Glob(filepath.Join(root, "docs", "boats", "*.md"))
	require.NoError(t, err)
	texts := map[string]string{}
	for _, path := range slices.Concat(paths, boats, []string{filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md")}) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[path] = string(text)
	}
	return texts
}

func TestTheCommandsRun(t *testing.T) {
	testkit.NeedSlow(t)
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for a POSIX shell")
	}
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", bin, root+"/cmd/...")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	source, err := synth.New(synth.Options{})
	require.NoError(t, err)

	ran := 0
	for path, text := range pages(t) {
		var script strings.Builder
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			script.WriteString(block[1])
			ran++
		}
		if script.Len() == 0 {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			shell := exec.CommandContext(t.Context(), "bash", "-euxo", "pipefail", "-c", script.String())
			shell.Dir = t.TempDir()
			shell.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "CI=", "TMPDIR="+t.TempDir())
			require.NoError(t, source.Write(t.Context(), shell.Dir))
			output, err := shell.CombinedOutput()
			require.NoError(t, err, "%s", output[max(0, len(output)-4000):])
		})
	}
	assert.Greater(t, ran, 10)
}

func TestTheLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	for path, text := range texts {
		for _, match := range link.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			_, err := os.Stat(target)
			require.NoError(t, err, path)
			if anchor != "" {
				assert.Contains(t, anchors(texts[target]), anchor, "%s links to %s", path, match[1])
			}
		}
	}
}

func anchors(page string) (slugs []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return slugs
}

// The README lists the pages in docs, and the boat manual's index lists its own.
func TestEveryPageIsListed(t *testing.T) {
	texts := pages(t)
	for path := range texts {
		index := filepath.Join(filepath.Dir(path), "README.md")
		if _, found := texts[index]; !found || index == path {
			index = filepath.Join(root, "README.md")
		}
		if index != path {
			name, err := filepath.Rel(filepath.Dir(index), path)
			require.NoError(t, err)
			assert.Contains(t, texts[index], "]("+filepath.ToSlash(name)+")")
		}
	}
}
