package smoke_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"
	"golang.org/x/tools/cover"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/boatcheck/smoke"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

const (
	module     = "github.com/boatparity/boatparity/"
	moduleRoot = "../../.."
)

// TestTheDefaultRunPasses is "parity smoke" as a test, for the coverage test.
func TestTheDefaultRunPasses(t *testing.T) {
	testkit.NeedSlow(t)
	verdict, out := run(t, smoke.Test{
		Reference: boatcheck.Legacy{}, Candidate: boatcheck.Optimized{},
		Settings: search.Settings{Seed: 1, Cases: smoke.DefaultCases, NoShrink: true},
	})
	require.Equal(t, report.Equal, verdict, out)
}

// The loaders of single files are no stage, so their test in package golden counts too.
func TestSmokeRunsEveryStatementOfOptimized(t *testing.T) {
	testkit.NeedSlow(t)
	name := filepath.Join(t.TempDir(), "cover.out")
	testkit.Run(t, ".", "go", "test", "-count=1", "-vet=off", "-run=^TestTheDefaultRunPasses$|^TestLoaders",
		"-coverpkg="+module+"optimized/...", "-coverprofile="+name, ".", module+"golden")
	profiles, err := cover.ParseProfiles(name)
	require.NoError(t, err)

	var ran, errorHandling int
	for _, profile := range profiles {
		file := strings.TrimPrefix(profile.FileName, module)
		source, err := os.ReadFile(filepath.Join(moduleRoot, file))
		require.NoError(t, err)
		excused, lines := errorHandlingLines(t, string(source)), strings.Split(string(source), "\n")
		for _, block := range profile.Blocks {
			switch line := lines[block.StartLine-1]; {
			case block.Count > 0 || block.NumStmt == 0:
				ran += block.NumStmt
			case excused[block.StartLine]:
				errorHandling += block.NumStmt
			case strings.Contains(line, "hasAVX2") && !cpu.X86.HasAVX2:
			default:
				t.Errorf("%s:%d: smoke never runs this; add an input for it to package synth:\n%s", file, block.StartLine, line)
			}
		}
	}
	t.Logf("smoke ran %d statements, and not %d that handle errors", ran, errorHandling)
	assert.Greater(t, ran, 10*errorHandling)
}

// A branch handles an error if it is taken for one, or if its first statement
// makes one. An iterator is stopped early only by a caller that has failed.
var (
	testsForError = regexp.MustCompile(`^err != nil$|!yield\(`)
	makesError    = regexp.MustCompile(`^return .*(fmt\.Errorf|errors\.New|input\.TooMany\w+)\(|^err = stage\.Validate`)
)

// errorHandlingLines returns the lines on which a block of error handling begins.
func errorHandlingLines(t *testing.T, source string) map[int]bool {
	t.Helper()
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, "", source, 0)
	require.NoError(t, err)
	file := positions.File(tree.Pos())
	text := func(node ast.Node) string { return source[file.Offset(node.Pos()):file.Offset(node.End())] }
	beginsWithError := func(body []ast.Stmt) bool { return len(body) > 0 && makesError.MatchString(text(body[0])) }

	lines := map[int]bool{}
	mark := func(pos token.Pos, isErrorHandling bool) {
		lines[file.Line(pos)] = lines[file.Line(pos)] || isErrorHandling
	}
	for node := range ast.Preorder(tree) {
		switch n := node.(type) {
		case *ast.IfStmt:
			mark(n.Body.Pos(), testsForError.MatchString(text(n.Cond)) || beginsWithError(n.Body.List))
		case *ast.CaseClause:
			mark(n.Colon, beginsWithError(n.Body))
		case *ast.ReturnStmt:
			mark(n.Pos(), makesError.MatchString(text(n)))
		}
	}
	return lines
}

func TestOnlyErrorHandlingIsExcused(t *testing.T) {
	lines := errorHandlingLines(t, `package p
func f() error {
	if err := g(); err != nil {
		return err
	}
	if n > limit {
		return fmt.Errorf("too many")
	}
	if err != nil || n == 0 {
		return g()
	}
	return g()
}`)
	for line := 1; line <= 13; line++ {
		assert.Equal(t, line == 3 || line == 6 || line == 7, lines[line], "line %d", line)
	}
}
