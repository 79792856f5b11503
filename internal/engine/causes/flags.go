package causes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// noteRemedy notes what a part needs, besides the options of its causes.
func (f *Finder) noteRemedy(p part, result *report.Table) {
	var needs compare.Options
	if p.differs {
		needs, f.differing, f.isUnforgivable = *cmp.Or(p.Remedy, &needs), f.differing+1, f.isUnforgivable || p.Remedy == nil
	}
	needs.IgnoreRowOrder = needs.IgnoreRowOrder || p.Interleaved && result.Rows > 0 && !result.Unordered
	f.flags = append(f.flags, needs.Flags()...)
}

// suggestFlags returns the flags that forgive all of a report's differences, or nil.
func (f *Finder) suggestFlags(doc *report.Report) []string {
	flags := f.flags
	var key []string
	for _, cause := range doc.Causes {
		if cause.Option == "" {
			return nil
		}
		flags = append(flags, cause.Option)
	}
	differing := 0
	for _, group := range doc.Groups {
		for _, entry := range group.Tables {
			key = entry.InferredKey
			if entry.Verdict == report.Different && !isOnlyDayOrder(&entry) {
				differing++
			}
		}
	}
	if f.isUnforgivable || differing != f.differing { // such as a file that a side lacks
		return nil
	}
	isInKey := func(c report.Cause) bool { return slices.Contains(key, c.Column) } // where no tolerance would reach it
	if key != nil && doc.Compared.Files == 1 && doc.Compared.Days == 0 && !slices.ContainsFunc(doc.Causes, isInKey) &&
		slices.Contains(flags, "--ignore-row-order") {
		flags = append((&compare.Options{Key: key}).Flags(), flags...)
	}
	return joinFlags(doc, flags)
}

func isOnlyDayOrder(entry *report.Table) bool {
	return len(entry.Form) == 1 && entry.Form[0].Kind == report.DayOrder
}

// joinFlags returns each flag once, and of a column's tolerances the largest. It
// returns nil if the flags clash, among themselves or with those in force.
func joinFlags(doc *report.Report, flags []string) (joined []string) {
	sum := doc.Sum()
	for _, flag := range flags {
		isRival := func(other string) bool { return settingOf(other) == settingOf(flag) }
		i := slices.IndexFunc(joined, isRival)
		switch {
		case slices.ContainsFunc(sum.Options, func(other string) bool { return other != flag && isRival(other) }):
			return nil
		case i < 0:
			joined = append(joined, flag)
		case flag == joined[i]:
		case !isTolerance(flag) || limitIn(flag).Kinds() != limitIn(joined[i]).Kinds():
			return nil
		case limitIn(flag).Float() > limitIn(joined[i]).Float():
			joined[i] = flag
		}
	}
	// No tolerance reaches a number that counts as null, so --null 0 could undo one.
	all := slices.Concat(joined, sum.Options)
	isNullNumber := func(flag string) bool {
		return strings.HasPrefix(flag, "--null ") && strings.ContainsAny(flag, "0123456789")
	}
	if slices.ContainsFunc(joined, isNullNumber) && slices.ContainsFunc(all, isTolerance) ||
		slices.ContainsFunc(sum.Acceptances, func(a report.Acceptance) bool { return a.OverLimit }) {
		return nil
	}
	return joined
}

// settingOf returns the start of a flag, which no flag with another value may share.
func settingOf(flag string) string {
	switch name, _, _ := strings.Cut(flag, " "); {
	case name == "--time-zone":
		return name
	case isTolerance(flag), name == "--rename":
		return flag[:strings.LastIndexByte(flag, '=')]
	}
	return flag
}

func isTolerance(flag string) bool {
	return strings.HasPrefix(flag, "--tolerance ") || strings.HasPrefix(flag, "--relative-tolerance ")
}

func limitIn(flag string) *table.Limit {
	limit := new(table.Limit)
	_ = limit.UnmarshalText([]byte(strings.Trim(flag[len(settingOf(flag)):], "='"))) // a Limit wrote it
	return limit
}
