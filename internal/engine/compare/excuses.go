package compare

import (
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// excuse is a kind of difference that an option can forgive.
type excuse uint8

const (
	otherQuoting excuse = iota
	otherSpaces
	otherSpelling
	bothNull
	inZone
	withinAbsolute
	withinRelative
	otherListOrder
	ignoredCells
	ignoredLines
	movedRows
	otherLineEnds
	movedComments
	movedBlankLines
	excuses
)

// forgivenAs says how the report names each excuse that it counts.
var forgivenAs = [excuses]report.Forgiven{
	otherQuoting:    {Option: "values", What: "cells quoted otherwise"},
	otherSpaces:     {Option: "values", What: "cells with other spaces"},
	otherSpelling:   {Option: "values", What: "values spelled otherwise"},
	bothNull:        {Option: "null", What: "cells"},
	inZone:          {Option: "time-zone", What: "cells"},
	withinAbsolute:  {Option: "tolerance", What: "cells"},
	withinRelative:  {Option: "relative-tolerance", What: "cells"},
	otherListOrder:  {Option: "ignore-list-order", What: "cells"},
	ignoredCells:    {Option: "ignore-columns", What: "cells"},
	ignoredLines:    {Option: "ignore-columns", What: "cells of several lines, which a stray quote can make of whole rows"},
	movedRows:       {Option: "ignore-row-order", What: "moved rows"},
	movedBlankLines: {Option: "ignore-row-order", What: "moved blank lines"},
}

// outcomeOf gives the outcome of a rule for each excuse that is about a cell's value.
var outcomeOf = [...]table.Outcome{
	otherSpaces: table.OtherSpaces, otherSpelling: table.OtherSpelling, bothNull: table.BothNull, inZone: table.InZone,
	withinAbsolute: table.WithinAbsolute, withinRelative: table.WithinRelative, otherListOrder: table.OtherListOrder, ignoredCells: table.Ignored,
}

const tolerated = table.WithinAbsolute | table.WithinRelative

// forgive counts the excuses that a cell needed.
func (f *findings) forgive(outcome table.Outcome) {
	for i, needed := range outcomeOf {
		if outcome&needed != 0 {
			f.forgiven[i]++
		}
	}
}
