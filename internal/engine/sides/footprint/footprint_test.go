package footprint_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

func TestMentionsLeadThroughScriptsToPackages(t *testing.T) {
	dir := footprint.Real(t.TempDir())
	t.Setenv("TOOLS", filepath.Join(dir, "tools"))
	for name, text := range map[string]string{
		"build.sh": "# see unused.sh\nmake", "unused.sh": "", "check.sh": "", "tools/bin/job": "", "tools/lib/python3.12/site-packages/a.py": "",
		"Makefile": "LIB = out/lib.so\n${TOOLS}/bin/job: job.c\n\tsh check.sh\n",
	} {
		testkit.WriteFile(t, filepath.Join(dir, name), text)
	}

	m := footprint.Mentioned(dir, []string{"sh", "-c", "true && sh build.sh"})

	assert.Contains(t, m.Paths, filepath.Join(dir, "tools/bin/job"))
	assert.NotContains(t, m.Paths, filepath.Join(dir, "unused.sh"))
	assert.Contains(t, m.Folders(), filepath.Join(dir, "tools/lib/python3.12/site-packages"))
	assert.Equal(t, []bool{true, true, false}, []bool{m.Makes("job"), m.Makes("lib.so"), m.Makes("check.sh")})
}

func TestASearchFindsOnlyWhatWasWrittenSinceTheMark(t *testing.T) {
	project, other := t.TempDir(), t.TempDir()
	testkit.WriteFile(t, filepath.Join(project, "earlier"), "")
	mark := footprint.Mark()
	written := []string{filepath.Join(project, ".venv/bin/job"), filepath.Join(other, "job/main.py")}
	for _, path := range append(written, filepath.Join(project, "data/in.csv")) {
		testkit.WriteFile(t, path, "")
	}

	assert.Equal(t, written, footprint.Search(mark, project, filepath.Join(project, "data"), []string{other}).Written)
}
