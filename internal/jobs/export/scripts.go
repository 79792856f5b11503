package export

import (
	"bytes"
	"embed"
	"text/template"
)

// The load scripts. Each one's template has its name plus ".tmpl".
const (
	duckDBScript   = "load.duckdb.sql"
	bigQueryScript = "load.bigquery.sh"
)

var scripts = []string{duckDBScript, bigQueryScript}

// scriptMark is in the first lines of both scripts, and marks them as ours.
const scriptMark = "Written by boatindex."

//go:embed *.tmpl
var templates embed.FS

// tableLoad is what a script has to do for one table. Nothing in it needs
// quoting: the names are this package's own, and the rest are months.
type tableLoad struct {
	Name       Table
	DateColumn string
	Fields     []Field
	Present    []Key // months to replace
	Removed    []Key // months to empty
}

// script renders the named load script. It covers every month of the manifest,
// not only those that a run changed, so a load catches up on missed ones.
func (m Manifest) script(name string) ([]byte, error) {
	var loads []tableLoad
	for _, table := range Tables() {
		load := tableLoad{Name: table, DateColumn: table.DateColumn(), Fields: table.Fields(m.Formulas)}
		for _, r := range m.Partitions {
			if r.Table == table {
				load.Present = append(load.Present, r.Key)
			}
		}
		for _, key := range m.Removed {
			if key.Table == table {
				load.Removed = append(load.Removed, key)
			}
		}
		loads = append(loads, load)
	}
	script, err := template.ParseFS(templates, name+".tmpl")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = script.Execute(&text, loads)
	return text.Bytes(), err
}
