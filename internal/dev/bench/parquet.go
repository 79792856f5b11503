package main

import (
	"fmt"
	"os/exec"
	"strings"
)

// orders is a table of 20 mixed columns, each as its name and DuckDB's expression
// for row i. The values come from hashes, so every run has the same.
var orders = [][2]string{
	{"id", "i"},
	{"customer", "(hash(i, 1) % 1000000)::INTEGER"},
	{"store", "(hash(i, 2) % 500)::SMALLINT"},
	{"quantity", "(1 + hash(i, 3) % 20)::INTEGER"},
	{"account", "(hash(i, 4) >> 20)::BIGINT"},
	{"price", "(hash(i, 5) % 1000000 / 100)::DECIMAL(12, 2)"},
	{"total", "hash(i, 6) % 100000000 / 700 + IF(changed, 0.001, 0)"},
	{"discount", "IF(hash(i, 7) % 4 = 0, NULL, hash(i, 8) % 40 / 100)"},
	{"score", "hash(i, 9) / 2 ** 64"},
	{"weight", "(hash(i, 10) % 100000 / 30)::FLOAT"},
	{"status", "['new', 'paid', 'shipped', 'delivered', 'returned'][1 + (hash(i, 11) % 5)::INTEGER]"},
	{"city", "'City ' || hash(i, 12) % 300"},
	{"product", "'Product number ' || hash(i, 13) % 5000"},
	{"email", "'user' || hash(i, 14) % 10000000 || '@example.com'"},
	{"note", "IF(hash(i, 15) % 10 = 0, md5(i::TEXT), NULL)"},
	{"ordered", "DATE '2020-01-01' + (i // 5000)::INTEGER"},
	{"shipped", "IF(hash(i, 16) % 5 = 0, NULL, DATE '2020-01-01' + (i // 5000 + hash(i, 17) % 9)::INTEGER)"},
	{"updated", "TIMESTAMP '2020-01-01' + to_microseconds((hash(i, 18) % 100000000000000)::BIGINT)"},
	{"paid", "hash(i, 19) % 2 = 0"},
	{"gift", "hash(i, 20) % 50 = 0"},
}

// parquet times parity diff and DuckDB on two keyed Parquet files that DuckDB writes.
func (b bench) parquet() error {
	var names []string
	for _, column := range orders {
		names = append(names, column[0])
	}
	return b.timeDiffs(".parquet", names, "read_parquet(%s)", func(path string, e edit) error {
		output, err := exec.Command("duckdb", "-c", fmt.Sprintf("COPY (%s) TO %s", ordersQuery(b.rows, e), quoted(path))).CombinedOutput()
		if err != nil {
			return fmt.Errorf("duckdb: %w\n%s", err, output)
		}
		return nil
	})
}

func ordersQuery(rows int, e edit) string {
	var columns []string
	for _, column := range orders {
		columns = append(columns, column[1]+" AS "+column[0])
	}
	changed, order := "false", ""
	if e.changeEvery > 0 {
		changed = fmt.Sprintf("i %% %d = 0", e.changeEvery)
	}
	if e.replace {
		columns[0] = fmt.Sprintf("IF(i %% %d = 1, -i, i) AS id", e.changeEvery)
	}
	if e.shuffle {
		order = "ORDER BY hash(i)"
	}
	return fmt.Sprintf("SELECT %s FROM (SELECT i, %s AS changed FROM range(%d) r(i) %s)", strings.Join(columns, ", "), changed, rows, order)
}
