//go:build unix

// These tests run the scripts of this folder, and the Dockerfile's command.
package deploy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// isolateGit gives git an empty configuration, and only local remotes.
func isolateGit(t *testing.T) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "gitconfig")
	testkit.WriteFile(t, config, "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n")
	t.Setenv("GIT_CONFIG_GLOBAL", config)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
}

// dataRepository is a remote with synthetic races and the script, and the
// working copy of whoever adds the races.
type dataRepository struct {
	remote, scraper string
}

func newDataRepository(t *testing.T) dataRepository {
	t.Helper()
	r := dataRepository{remote: t.TempDir(), scraper: t.TempDir()}
	testkit.Run(t, r.remote, "git", "init", "--bare")
	testkit.Run(t, r.remote, "git", "config", "uploadpack.allowFilter", "true")
	testkit.Run(t, r.scraper, "git", "clone", r.remote, ".")
	testkit.Run(t, r.scraper, "parity", "synth", "--out", ".")
	testkit.WriteTableCase(t, "plain", r.scraper)
	script, err := os.ReadFile("monthly.sh")
	require.NoError(t, err)
	r.push(t, ".github/scripts/monthly.sh", string(script))
	return r
}

func (r dataRepository) push(t *testing.T, name, content string) {
	t.Helper()
	testkit.WriteFile(t, filepath.Join(r.scraper, name), content)
	testkit.Run(t, r.scraper, "git", "add", ".")
	testkit.Run(t, r.scraper, "git", "commit", "--quiet", "--message", "Add "+name)
	testkit.Run(t, r.scraper, "git", "push", "origin", "main")
}

// clone does what the workflow's checkout step does.
func (r dataRepository) clone(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "the job's clone")
	testkit.Run(t, "", "git", "clone", "--depth=1", "--filter=blob:none", "--sparse", "file://"+r.remote, dir)
	testkit.Run(t, dir, "git", "sparse-checkout", "set", ".github")
	return dir
}

func (r dataRepository) subjects(t *testing.T) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(testkit.Run(t, r.remote, "git", "log", "--format=%s")), "\n")
}

// wrongBoatindex is the real one, except that its dump loses a row.
const wrongBoatindex = `#!/bin/sh
PATH=${PATH#*:}
if [ "$1" = dump ]; then boatindex "$@" | sed 2d; else boatindex "$@"; fi
`

func TestScheduledScript(t *testing.T) {
	testkit.NeedSlow(t)
	testkit.NeedPrograms(t, "git", "bash")
	bin, summary := t.TempDir(), filepath.Join(t.TempDir(), "summary.md")
	testkit.Run(t, "..", "go", "build", "-buildvcs=false", "-o", bin, "./cmd/...")
	isolateGit(t)
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("TARGET_MONTH", "2026-05")
	t.Setenv("PARITY_SAMPLE", "2")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	repo := newDataRepository(t)
	clone := repo.clone(t)
	const script = ".github/scripts/monthly.sh"

	t.Run("no argument makes the job differ from the gate", func(t *testing.T) {
		for _, argument := range []string{"--formulas=classic", "--month=2026-04"} {
			job := exec.CommandContext(t.Context(), "bash", script, argument)
			job.Dir = clone
			output, err := job.CombinedOutput()
			require.EqualError(t, err, "exit status 2", string(output))
			assert.Contains(t, string(output), "would bypass the gate")
		}
	})

	t.Run("the gate stops a wrong binary", func(t *testing.T) {
		wrong := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(wrong, "boatindex"), []byte(wrongBoatindex), 0o777))
		t.Setenv("PATH", wrong+":"+os.Getenv("PATH"))
		job := exec.CommandContext(t.Context(), "bash", script)
		job.Dir = clone
		output, err := job.CombinedOutput()
		require.EqualError(t, err, "exit status 1", string(output))
		assert.Regexp(t, `(?i)different`, testkit.Tree(t, filepath.Dir(summary))["summary.md"])
		assert.NoDirExists(t, filepath.Join(clone, weightsfile.Root))
	})

	t.Run("a dry run leaves the clone as it is", func(t *testing.T) {
		testkit.Run(t, clone, "bash", script, "--dry-run")
		assert.Empty(t, testkit.Run(t, clone, "git", "status", "--porcelain"))
		assert.Len(t, repo.subjects(t), 1)
	})

	t.Run("the weights land on a branch that has moved", func(t *testing.T) {
		repo.push(t, "data/odds/today.csv", "not an input\n")
		// The synthetic days lack the tables' columns, and the tables' case is months later.
		testkit.Run(t, clone, "bash", script, "--strict", "--allow", "absent-column,absent-month:results,collapsed-data")
		assert.Equal(t, []string{"Update the tables and the weights of 2026-05", "Add data/odds/today.csv"}, repo.subjects(t)[:2])
		assert.NoDirExists(t, filepath.Join(clone, "data", "odds"), "the checkout is sparse")
		assert.Empty(t, testkit.Run(t, clone, "git", "status", "--porcelain"))

		testkit.Run(t, repo.scraper, "git", "pull")
		testkit.Run(t, repo.scraper, "boatindex", "tables")
		testkit.Run(t, repo.scraper, "boatindex", "weights", "--month", "2026-05", "--all-active")
		assert.Empty(t, testkit.Run(t, repo.scraper, "git", "status", "--porcelain"), "a full checkout gives the same tables and weights")
		assert.Equal(t, testkit.Tree(t, filepath.Join(clone, "data/estimate/stadium"))["course_win_rate.csv"],
			testkit.Tree(t, filepath.Join(clone, ".git/boatparity-gate/data/estimate/stadium"))["course_win_rate.csv"],
			"the gate read the course rates that the weights were fitted with")
	})

	t.Run("a second run commits nothing", func(t *testing.T) {
		assert.Contains(t, testkit.Run(t, clone, "bash", script), "no commit to push")
		assert.Len(t, repo.subjects(t), 3)
	})

	t.Run("a later run makes up for a missed month", func(t *testing.T) {
		july := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(july, "date"), []byte("#!/bin/sh\necho 2026-07\n"), 0o777))
		t.Setenv("PATH", july+":"+os.Getenv("PATH"))
		t.Setenv("TARGET_MONTH", "")
		testkit.Run(t, clone, "bash", script)
		assert.Equal(t, "Update the tables and the weights of 2026-06..2026-07", repo.subjects(t)[0])
		assert.FileExists(t, filepath.Join(clone, weightsfile.Dir("v1_basic"), "2026-06.csv"))
	})
}
