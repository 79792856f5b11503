package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
)

// Shard is part Index, counting from 1, of a check whose days are split into
// Count consecutive ranges. The last shard also compares the tables that are
// not daily.
type Shard struct{ Index, Count int }

// ParseShard reads K/N.
func ParseShard(text string) (Shard, error) {
	k, n, _ := strings.Cut(text, "/")
	index, errK := strconv.Atoi(k)
	count, errN := strconv.Atoi(n)
	if errK != nil || errN != nil || index < 1 || index > count || count > calendar.MaxWindowDays {
		return Shard{}, fmt.Errorf("write it as K/N, with K from 1 to N and N at most %d", calendar.MaxWindowDays)
	}
	return Shard{index, count}, nil
}

// Narrow returns the shard's part of a job.
func (s Shard) Narrow(job Job) Job {
	if s.Count <= 1 {
		return job
	}
	n := len(job.Days)
	job.Days, job.Sharded = job.Days[(s.Index-1)*n/s.Count:s.Index*n/s.Count], true
	if s.Index < s.Count {
		job.Tables = job.TablesIn(Partition{})
	}
	return job
}

// skippedTables returns the tables that this shard leaves to the last one:
// those that are not daily.
func (s Shard) skippedTables(job Job) []report.TableName {
	if s.Index == s.Count {
		return nil
	}
	return namesOf(job.TablesIn(Partition{Whole: true}))
}

// describeShard returns what [Merge] needs to tell whether shards are of one check,
// and to judge them together.
func (c *check) describeShard(ctx context.Context, job Job, facts report.Facts) (_ *report.Shard, err error) {
	var code string
	if folder := cmp.Or(c.sides[0].Describe().Folder, c.sides[1].Describe().Folder); folder != "" {
		code, err = gitrev.State(ctx, folder, c.IsOutput)
		if err != nil {
			return nil, err
		}
	}
	hash := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	loaded := map[report.Role]map[string]string{}
	for i, side := range c.sides {
		if files := side.Describe().Loaded; len(files) > 0 {
			loaded[roles[i]] = files
		}
	}
	a, b := c.result.Reference, c.result.Candidate
	return &report.Shard{
		Index: c.Shard.Index, Count: c.Shard.Count, Code: code, Loaded: loaded, Facts: facts,
		Sides: hash(fmt.Sprintf("%q", []string{a.Name, a.Build, b.Name, b.Build})),
		Scope: hash(fmt.Sprintf("%q %v %v", c.Pipeline.ID, namesOf(job.Tables), job.Days)),
	}, nil
}
