package sqltext

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIsOrdered(t *testing.T) {
	for query, want := range map[string]bool{
		"select * from t ORDER\n/* c */ BY 1":                 true,
		"with a as (select 1) select ')' from a order by 1":   true,
		"select '(', \"(\", e'\\'(', $$($$ from t order by 1": true,
		"(select * from t order by 1)":                        true,
		"(select * from t order by 1) limit 5":                true,
		"with a as (select 1) (select * from a order by 1);":  true,
		"with a as (select 1 order by 1) (select * from a)":   false,
		"(select 1) union (select 2) order by 1":              true,
		"(select 1 order by 1) union (select 2 order by 1)":   false,
		"select rank() over (order by x) from t":              false,
		"select 'order by' from t -- order by x":              false,
		"select * from (select * from t order by 1)":          false,
	} {
		assert.Equal(t, want, IsOrdered(query), query)
	}
}

func TestIsQuery(t *testing.T) {
	for part, want := range map[string]bool{
		"SELECT*from t": true, "-- why\n(select 1)": true, "with a as (select 1) select * from a": true,
		"select": false, "selected rows": false, "with_tax": false, "drop table t": false,
	} {
		assert.Equal(t, want, IsQuery(part), part)
	}
}
