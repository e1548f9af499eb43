package seed

import (
	"fmt"
	"testing"
	"time"
)

func TestAPlainDateIsWhatPackageTimeReads(t *testing.T) {
	plain := 0
	for _, year := range []string{"0000", "0001", "2023", "2024", "20+4", "2_24", "202 "} {
		for _, month := range []string{"00", "01", "02", "12", "13", "+1", "1 ", "-1"} {
			for _, day := range []string{"00", "01", "28", "29", "31", "32", "+1", " 1", "1x"} {
				text := fmt.Sprintf("%s-%s-%s", year, month, day)
				want, err := time.Parse(time.DateOnly, text)
				got, _, ok := parseTime(text)
				if valid := err == nil && want.Year() > 0; ok != valid || ok && !got.Equal(want) {
					t.Errorf("%q gives %v and %v, want %v and %v", text, got, ok, want, valid)
				}
				if _, ok := plainDate(text); ok {
					plain++
				}
			}
		}
	}
	if plain == 0 {
		t.Error("no date was read the short way")
	}
}
