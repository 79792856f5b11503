package engine_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestRerunsTellAMistakeFromAWindowAndFromChance(t *testing.T) {
	calls := 0
	for name, test := range map[string]struct {
		isWrong func(engine.Job) bool
		want    report.Rerun
	}{
		"always wrong": {func(engine.Job) bool { return true }, report.Rerun{}},
		"wrong after another day": {
			func(job engine.Job) bool { return len(job.Days) > 1 }, report.Rerun{DependsOnWindow: true, WindowDay: new(secondDay)},
		},
		"wrong every other time": {func(engine.Job) bool { calls++; return calls%2 == 1 }, report.Rerun{DisagreesWithItself: true}},
	} {
		s := newScript()
		s.Quick = false
		s.new.on(secondDay, func(job engine.Job, output *engine.Output) error {
			if test.isWrong(job) {
				output.Tables["sales"] = engine.Text("sales", []byte(otherRow))
			}
			return nil
		})
		assert.Equal(t, &test.want, s.check(t).Candidate.Rerun, name)
	}
}

func TestAShardsRerunCanReadTheInputUncounted(t *testing.T) {
	s := newScript()
	s.Quick, s.Shard = false, engine.Shard{Index: 1, Count: 2}
	s.new.gives("sales", firstDay, csvText(otherRow))
	s.new.on(everyDay, func(job engine.Job, _ *engine.Output) error {
		_, err := fs.ReadFile(job.Input.Uncounted().Files, "in.csv")
		return err
	})

	assert.Equal(t, report.Side{Name: "new", Rerun: &report.Rerun{}}, s.check(t).Candidate)
}
