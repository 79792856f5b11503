package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed equivalent.txt
var equivalentText string

// parseEquivalent returns the reason why each listed mutant changes nothing, by
// the mutant's name. equivalent.txt describes the format.
func parseEquivalent(text string) (map[string]string, error) {
	reasons := map[string]string{}
	var pending []string
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" || line[0] == '#':
		case line[0] != '\t':
			pending = append(pending, trimmed)
		default:
			for _, name := range pending {
				reasons[name] = trimmed
			}
			pending = nil
		}
	}
	if len(pending) > 0 {
		return nil, fmt.Errorf("equivalent.txt gives no reason for %s", pending[0])
	}
	return reasons, nil
}
