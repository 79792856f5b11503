package causes

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// option is a flag that may forgive a cause. It is offered only after the rule that
// it makes has been tried on every one of the cause's cells.
type option struct {
	// apply adds it to a column's rule, and spell to the options of a comparison.
	apply func(rule *table.Rule, limit *table.Limit)
	spell func(options *compare.Options, column string, limit table.Limit)
	// A tolerance starts at limit, and grows until it forgives every cell or passes most.
	limit, most       float64
	timed, isRelative bool
}

func toleranceOption(limit, most float64, timed bool) *option {
	return &option{
		limit: limit, most: most, timed: timed,
		apply: func(r *table.Rule, l *table.Limit) { r.Absolute = l },
		spell: func(o *compare.Options, column string, l table.Limit) {
			o.Tolerances = map[string]table.Limit{column: l}
		},
	}
}

func relativeOption(most float64) *option {
	return &option{
		limit: 1e-16, most: most, isRelative: true,
		apply: func(r *table.Rule, l *table.Limit) { r.Relative = l },
		spell: func(o *compare.Options, column string, l table.Limit) {
			o.RelativeTolerances = map[string]table.Limit{column: l}
		},
	}
}

func nullOption(text string) *option {
	return &option{
		apply: func(r *table.Rule, _ *table.Limit) { r.Nulls = append(slices.Clip(r.Nulls), text) },
		spell: func(o *compare.Options, _ string, _ table.Limit) { o.Null = []string{text} },
	}
}

var (
	valuesOption = &option{
		apply: func(r *table.Rule, _ *table.Limit) { r.Values = true },
		spell: func(o *compare.Options, _ string, _ table.Limit) { o.Values = true },
	}
	listOrderOption = &option{
		apply: func(r *table.Rule, _ *table.Limit) { r.IgnoreListOrder = true },
		spell: func(o *compare.Options, column string, _ table.Limit) { o.IgnoreListOrder = []string{column} },
	}
)

// zoneNames has a populous zone for each usual offset and rule of summer time.
var zoneNames = strings.Fields(`UTC Europe/London Europe/Berlin Europe/Athens Europe/Moscow Africa/Lagos Africa/Johannesburg Africa/Cairo
	Asia/Jerusalem Asia/Tehran Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Bangkok Asia/Shanghai Asia/Tokyo
	Australia/Adelaide Australia/Sydney Australia/Brisbane Pacific/Auckland Pacific/Honolulu America/Anchorage America/Los_Angeles
	America/Denver America/Phoenix America/Chicago America/Mexico_City America/New_York America/Bogota America/Halifax
	America/Santiago America/Caracas America/St_Johns America/Sao_Paulo`)

func zoneOptions() (options []*option) {
	for _, name := range zoneNames {
		if zone, err := time.LoadLocation(name); err == nil {
			options = append(options, &option{
				apply: func(r *table.Rule, _ *table.Limit) { r.Zone = zone },
				spell: func(o *compare.Options, _ string, _ table.Limit) { o.TimeZone = compare.Zone{Location: zone} },
			})
		}
	}
	return options
}

var placeholderNumber = regexp.MustCompile(`^((-?0|-1)(\.0*)?|-?99+(\.0*|\.9+)?|NaN)$`)

// mayMeanNull reports whether programs write such a value for "none". --null reaches
// every column, so it is bad advice for a number such as 0.001 or 7.
func mayMeanNull(v table.Value) bool {
	return v.Kind() != table.KindNumber || placeholderNumber.MatchString(v.String())
}

// chooseOption returns the narrowest option that forgives a pattern's sampled cells,
// or nil. all holds the column's. A tolerance is offered only for rounding and for
// small differences: one that forgave a factor of 100 would forgive anything.
func chooseOption(p *pattern, own, all []*cell) *option {
	const small, smallTime = 1e-3, 1.0
	if len(own) == 0 {
		return nil
	}
	first := own[0]
	var options []*option
	switch timed := isTime(first.x); {
	case p.tolerance > 0:
		options = append(options, toleranceOption(p.tolerance, 2*p.tolerance, timed))
	case first.old.IsEmpty() && first.new.IsEmpty():
		options = append(options, nullOption(""))
	case p.kind == report.Filled && mayMeanNull(first.y):
		options = append(options, nullOption(first.new.String()))
	case p.kind == report.Nulled && mayMeanNull(first.x) && (len(own) > 1 || first.x.Kind() == table.KindText && len(first.old.Data()) <= len("NULL")):
		options = append(options, nullOption(first.old.String()))
	case p.kind == report.Filled, p.kind == report.Nulled:
	case timed && first.x.Kind() == first.y.Kind() && first.x.Form() != first.y.Form():
		// Summer time makes two causes, which should name the same zone.
		mixed := slices.DeleteFunc(slices.Clone(all), func(c *cell) bool { return c.x.Kind() != c.y.Kind() || c.x.Form() == c.y.Form() })
		options = zoneOptions()
		if i := slices.IndexFunc(options, func(o *option) bool { return o.forgives(mixed) }); i >= 0 {
			return options[i]
		}
	case timed && p.kind != report.Respelled:
		options = append(options, toleranceOption(1e-9, smallTime, true))
	case p.kind == report.Shifted:
		options = append(options, toleranceOption(1e-18, small*10, false))
	case !first.isNumbers():
		options = append(options, listOrderOption, valuesOption)
	default:
		options = append(options, valuesOption, relativeOption(small/100), toleranceOption(1e-18, small*10, false))
	}
	if i := slices.IndexFunc(options, func(o *option) bool { return o.forgives(own) }); i >= 0 {
		return options[i]
	}
	return nil
}

func (o *option) forgives(cells []*cell) bool {
	var check optionCheck
	for _, c := range cells {
		check.check(o, c)
	}
	return !check.failed
}

// optionCheck tries an option on cells.
type optionCheck struct {
	failed bool
	limit  float64
	// rule is from, with the option.
	from, rule *table.Rule
}

func (k *optionCheck) add(other *optionCheck) {
	k.failed, k.limit = k.failed || other.failed, max(k.limit, other.limit)
}

func (k *optionCheck) check(o *option, c *cell) {
	if o == nil {
		return
	}
	for i := range c.more {
		k.check(o, &c.more[i])
	}
	k.limit = max(k.limit, o.limit)
	for !k.failed && !k.forgives(o, c) {
		// The next limit with one digit, as 0.03 follows 0.02.
		_, places := digitsOf(k.limit, 0)
		k.limit, k.from = toDigits(k.limit+math.Pow10(-places), 1), nil
		k.failed = k.limit > o.most
	}
}

func (k *optionCheck) forgives(o *option, c *cell) bool {
	if o == valuesOption && c.a == c.b && c.isShortText() { // the usual case, without parsing again
		return true
	}
	// Exact arithmetic is slow, and needed only near the limit.
	if size := math.Abs(c.a); o.most > 0 && !o.timed && c.isNumbers() {
		gap, allowed := math.Abs(c.a-c.b), k.limit
		if o.isRelative {
			allowed *= size
		}
		if math.Abs(gap-allowed) > 1e-15*(size+gap) {
			return gap < allowed
		}
	}
	if k.from != c.rule {
		k.from, k.rule = c.rule, new(*c.rule)
		o.apply(k.rule, new(o.limitOf(k.limit)))
	}
	return k.rule.Compare(c.old, c.new).Agrees()
}

func (o *option) limitOf(size float64) (limit table.Limit) {
	text := amountOf(toDigits(size, 6)).Text
	if o.timed {
		text = strings.NewReplacer("h0m0s", "h", "m0s", "m", "µ", "u").Replace(time.Duration(math.Round(size * 1e9)).String())
	}
	_ = limit.UnmarshalText([]byte(text)) // it is a number or a duration
	return limit
}

// flag spells the option, or returns "" if it failed on a cell.
func (k *optionCheck) flag(o *option, column string) string {
	if k.failed || column == "" {
		return ""
	}
	var options compare.Options
	o.spell(&options, column, o.limitOf(k.limit))
	return options.Flags()[0]
}
