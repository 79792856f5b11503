package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// polarsProgram reads the loads from the JSON file that its argument names.
const polarsProgram = `import json, sys, polars
loads = json.load(open(sys.argv[1], encoding="utf-8"))
polars.collect_all([polars.scan_csv(l["Files"], infer_schema=False, glob=False).select(l["Columns"]) for l in loads])`

// load is the files of one family, and the columns that the job needs of them.
type load struct {
	Files, Columns []string
}

// loaders returns DuckDB and Polars, loading as text and computing nothing, and
// a note for each that is not installed.
func (b *bench) loaders(ctx context.Context, source *checkout.Checkout, names []string) (found []*subject, absent []string, err error) {
	loads := loadsOf(source, names)
	loadsJSON, err := json.Marshal(loads)
	if err != nil {
		return nil, nil, err
	}
	for _, tool := range []struct {
		name             string
		version, command []string
		input            []byte
	}{
		{"DuckDB", []string{"duckdb", "-noheader", "-list", "-c", "SELECT version()"}, []string{"duckdb", "-bail", "-f"}, duckDBScript(loads)},
		{"Polars", []string{"python3", "-c", "import polars; print(polars.__version__)"}, []string{"python3", "-c", polarsProgram}, loadsJSON},
	} {
		version, err := output(exec.CommandContext(ctx, tool.version[0], tool.version[1:]...))
		if err != nil {
			absent = append(absent, tool.name+" is not installed.")
			continue
		}
		input := filepath.Join(b.scratch, tool.name+".input")
		if err := os.WriteFile(input, tool.input, 0o666); err != nil {
			return nil, nil, err
		}
		found = append(found, &subject{
			name:    fmt.Sprintf("%s %s, only loading the needed columns", tool.name, strings.TrimSpace(string(version))),
			command: append(tool.command, input),
			cores:   targetCores,
		})
	}
	return found, absent, nil
}

func loadsOf(source *checkout.Checkout, names []string) []load {
	var loads []load
	for _, family := range boatrace.Families() {
		needed := schema.For(family, boatrace.Current)
		l := load{Columns: slices.Concat(needed.Keys, needed.Columns)}
		for _, name := range names {
			if strings.HasPrefix(name, family.Dir()+"/") {
				l.Files = append(l.Files, source.Path(name))
			}
		}
		if len(l.Files) > 0 {
			loads = append(loads, l)
		}
	}
	return loads
}

func duckDBScript(loads []load) []byte {
	var script []byte
	for i, l := range loads {
		script = fmt.Appendf(script, "CREATE TABLE t%d AS SELECT %s FROM read_csv([%s], header = true, all_varchar = true);\n",
			i, sqlList(l.Columns, `"`), sqlList(l.Files, `'`))
	}
	return script
}

func sqlList(items []string, quote string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote + strings.ReplaceAll(item, quote, quote+quote) + quote
	}
	return strings.Join(quoted, ", ")
}
