package gitrev

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestARustProgramIsKnownByItsCrate(t *testing.T) {
	testkit.NeedSlow(t)
	if _, err := exec.LookPath("rustc"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	for _, crate := range []string{"daily-sums", "other"} {
		testkit.WriteFile(t, filepath.Join(dir, crate, "Cargo.toml"), "[package]\nname = \""+crate+"\"\n")
	}
	source, program := filepath.Join(dir, "daily-sums/src/main.rs"), filepath.Join(dir, "report")
	testkit.WriteFile(t, source, `fn main() { println!("n"); }`)
	afterChanging := func(name string) origins {
		return (&Guard{revision: &Revision{workTree: dir}, changedCode: []string{name}}).changedOrigins()
	}

	for _, flag := range []string{"-O", "-Csymbol-mangling-version=v0"} {
		output, err := exec.CommandContext(t.Context(), "rustc", flag, "--crate-name=daily_sums", "-o", program, source).CombinedOutput()
		require.NoError(t, err, string(output))

		assert.True(t, afterChanging("daily-sums/src/rows.rs").include(program), flag)
		assert.False(t, afterChanging("other/src/main.rs").include(program), flag)
	}
}
