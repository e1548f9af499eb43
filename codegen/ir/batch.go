package ir

import (
	"strings"
	"time"
)

// A Batch is one more load of a microbatch model. Of its build only the pre-hooks and the rows count.
type Batch struct {
	*Build
	// Repeat, if set, makes it stand for many batches that differ only in their times.
	Repeat *Repeat
}

// A Repeat is Count batches, of which the first starts at Start and each takes Step.
type Repeat struct {
	Start time.Time
	Step  time.Duration
	Count int
	// Marks are the times that their SQL leaves open, longest first.
	Marks []Mark
	// Loops is true if the script runs them in a loop. Otherwise it has a copy for each.
	Loops bool
}

// Fill returns SQL with the times of the batch that has that start.
func (r *Repeat) Fill(sql string, start time.Time) string { return string(r.Filler(sql)(nil, start)) }

// Filler returns a function that appends what [Repeat.Fill] gives. It looks for the marks only once.
func (r *Repeat) Filler(sql string) func(to []byte, start time.Time) []byte {
	places := make([][]int, len(r.Marks))
	for i, mark := range r.Marks {
		for at := strings.Index(sql, mark.Text); at >= 0; at = strings.Index(sql, mark.Text) {
			places[i], sql = append(places[i], at), sql[:at]+strings.Repeat(" ", len(mark.Text))+sql[at+len(mark.Text):]
		}
	}
	return func(to []byte, start time.Time) []byte {
		to = append(to, sql...)
		for i, mark := range r.Marks {
			filled := mark.At(start)
			for _, at := range places[i] {
				copy(to[len(to)-len(sql)+at:], filled)
			}
		}
		return to
	}
}

// Last returns the start of the last batch.
func (r *Repeat) Last() time.Time { return r.Start.Add(time.Duration(r.Count-1) * r.Step) }

// OpenStart is the start of the batch that stands for those of a [Repeat]. No real data has such a date.
var OpenStart = time.Date(7391, 6, 13, 0, 0, 0, 0, time.UTC)

// A Mark is Text that stands for the start of a batch plus Offset, written in a Layout of package time.
type Mark struct {
	Text, Layout string
	Offset       time.Duration
}

// At returns what the mark stands for in the batch with that start. It is as long as the mark.
func (m Mark) At(start time.Time) string { return start.Add(m.Offset).Format(m.Layout) }

// Picture returns the layout as SQL's to_char takes it.
func (m Mark) Picture() string {
	return strings.NewReplacer("2006", "YYYY", "01", "MM", "02", "DD", "15", "HH24", "T", `"T"`).Replace(m.Layout)
}
