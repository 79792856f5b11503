package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/overlay"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

const exampleSource = `package example

func Sum(n int) (sum int) {
	for i := 0; i < n; i++ { // a comment
		sum = sum + i
	}
	return sum
}

func Greeting(name string) string { return "Hello, " + name }
`

func namesOf(mutants []mutant) (names []string) {
	for _, m := range mutants {
		names = append(names, m.name)
	}
	return names
}

func TestMutantsAreNamedByTheirChange(t *testing.T) {
	mutants, err := mutantsOf("a.go", exampleSource)
	require.NoError(t, err)

	assert.Equal(t, []string{
		"a.go Sum: for i := {0 => (0+1)}; i < n; i++ {",
		"a.go Sum: for i := {0 => (0-1)}; i < n; i++ {",
		"a.go Sum: for i := 0; i {< => <=} n; i++ {",
		"a.go Sum: for i := 0; i {< => >=} n; i++ {",
		"a.go Sum: for i := 0; i < n; i{++ => --} {",
		"a.go Sum: {sum = sum + i => }",
		"a.go Sum: sum = sum {+ => -} i",
		`a.go Greeting: func Greeting(name string) string { return "Hello, " {+ => -} name }`,
	}, namesOf(mutants))
	assert.Equal(t, strings.Replace(exampleSource, "i < n", "i <= n", 1), mutants[2].apply(exampleSource))
}

func TestASeedDrawsEachLineOnceInItsOwnOrder(t *testing.T) {
	var source strings.Builder
	source.WriteString("package example\n")
	for i := range 20 {
		fmt.Fprintf(&source, "const c%d = 1 + 2\n", i)
	}
	mutants, err := mutantsOf("a.go", source.String())
	require.NoError(t, err)

	drawn, lines := draw(mutants, 1), map[int]bool{}
	for _, m := range drawn {
		lines[m.line] = true
	}
	assert.Len(t, lines, 20)
	assert.Len(t, drawn, 20)
	assert.Equal(t, drawn, draw(mutants, 1))
	assert.NotEqual(t, drawn, draw(mutants, 2))
}

func TestEveryAreaHasEnoughMutants(t *testing.T) {
	for _, a := range areas {
		all, err := a.mutants(filepath.Join("..", "..", ".."))
		require.NoError(t, err)
		assert.Greater(t, len(draw(all, 1)), 100, a.name)
		for _, check := range a.checks {
			assert.DirExists(t, filepath.Join("..", "..", "..", check.Dir))
		}
	}
}

func TestEveryEquivalentMutantHasAReason(t *testing.T) {
	_, err := parseEquivalent(equivalentText)
	require.NoError(t, err)

	reasons, err := parseEquivalent("# comment\n\none\ntwo\n\tbecause\n")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"one": "because", "two": "because"}, reasons)
	_, err = parseEquivalent("one\n\tbecause\ntwo\n")
	require.ErrorContains(t, err, "no reason for two")
}

func TestTheTargetLeavesOutEquivalentMutants(t *testing.T) {
	require.NoError(t, score{killed: 19, survived: 1, equivalent: 30}.requireTarget())
	require.Error(t, score{killed: 18, survived: 1, equivalent: 30}.requireTarget())
	require.Error(t, score{}.requireTarget())
}

func TestMutantsAreJudged(t *testing.T) {
	testkit.NeedSlow(t)
	root := t.TempDir()
	testkit.WriteFile(t, filepath.Join(root, "go.mod"), "module example\n\ngo 1.26\n")
	testkit.WriteFile(t, filepath.Join(root, "a.go"), exampleSource)
	writeTest := func(want int) {
		testkit.WriteFile(t, filepath.Join(root, "a_test.go"),
			fmt.Sprintf("package example\nimport \"testing\"\nfunc TestSum(t *testing.T) { if Sum(4) != %d { t.Fail() } }\n", want))
	}
	a := area{packages: []string{"."}, checks: []overlay.Check{overlay.Tests("example", ".", "")}}
	all, err := a.mutants(root)
	require.NoError(t, err)
	runAll := func(equivalent map[string]string) (score, string, error) {
		var out strings.Builder
		s := session{judge: newJudge(root), equivalent: equivalent, stdout: &out}
		result, err := s.runArea(t.Context(), a, all, len(all))
		return result, out.String(), err
	}

	writeTest(6)
	result, out, err := runAll(map[string]string{all[0].name: "Adding 0 changes no sum."})
	require.NoError(t, err)
	assert.Equal(t, score{killed: 6, equivalent: 1}, result, "the mutant that does not compile is not counted")
	assert.Regexp(t, `killed after \d+ s of CPU.*i\{\+\+ => --\}`, out)

	writeTest(7)
	_, _, err = runAll(nil)
	require.ErrorContains(t, err, "fails on the unchanged code")
}
