package compiler_test

import (
	"strings"
	"testing"

	"drydock/compiler"
	"drydock/dialects"
)

func TestBlankRowsAtTheEndOfASeedChangeNoScript(t *testing.T) {
	const rows = "day,at,price,sold,name\n2024-01-31,2024-01-31 12:30:00,12345678901234567.89,true,\n"
	for _, dialect := range dialects.Names() {
		script := func(csv string) string {
			return files{"seeds/s.csv": csv}.compile(t, compiler.Options{Dialect: dialect}).files["run/p/seeds/s.csv"]
		}
		want := script(rows)
		for _, blank := range []int{2, 200, 20_000} {
			if got := script(rows + strings.Repeat(",,,,\n", blank)); got != want || !strings.Contains(got, "12345678901234567.89") {
				t.Errorf("%s, with %d blank rows: got\n%s\nwant\n%s", dialect, blank, got, want)
			}
		}
	}
}
