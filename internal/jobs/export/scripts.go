package export

import (
	"bytes"
	"embed"
	"text/template"
)

// The names of the load scripts, in an export and, with ".tmpl", here.
const (
	duckDBScript   = "load.duckdb.sql"
	bigQueryScript = "load.bigquery.sh"
)

//go:embed *.tmpl
var templates embed.FS

// tableLoad is what a script has to do for one table. Nothing in it needs
// quoting: the names are this package's own, and the rest are months.
type tableLoad struct {
	Name       Table
	DateColumn string
	Fields     []field
	Present    []Key // months to replace
	Removed    []Key // months to empty
}

// script renders the named load script. It covers every month of the manifest,
// not only those that a run changed, so one load makes good any before it.
func (m manifest) script(name string) ([]byte, error) {
	var loads []tableLoad
	for _, table := range tables {
		load := tableLoad{Name: table, DateColumn: table.dateColumn(), Fields: table.fields(m.Formulas)}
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
