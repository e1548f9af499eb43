package manifest

import (
	"errors"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/internal/output"
)

// A Layout says where a manifest describes each node, so that the next manifest can copy that.
type Layout struct {
	Places []Place // by [graph.Links.Position]
	// Size and Checksum are those of the whole file.
	Size     int64
	Checksum output.Checksum
}

// A Place is where one node is described.
type Place struct {
	Start  int64 // in the file
	Length int
	// Time and Query are the fields that belong to one run. Query is empty if the node has none.
	Time, Query Stretch
	Sum         output.Checksum // of all else
	// Rows is the checksum of a seed's file, which loading does not read.
	Rows string
}

// A Stretch is offsets from the start of a [Place].
type Stretch struct{ From, To int }

// errStale means that the earlier manifest is not the one that its places were for.
var errStale = errors.New("the earlier manifest has changed")

// HasOtherRows reports whether r, which p describes, is a seed whose file has changed since.
func (p Place) HasOtherRows(r *project.Resource) bool {
	if r.Kind != project.Seed {
		return false
	}
	_, sum := checksumOf(r)
	return sum != p.Rows
}

// lasting returns the parts of text, which is all of p, around its Time and its Query.
func (p Place) lasting(text []byte) (first, second, third []byte) {
	if p.Query == (Stretch{}) {
		return text[:p.Time.From], text[p.Time.To:], nil
	}
	return text[:p.Time.From], text[p.Time.To:p.Query.From], text[p.Query.To:]
}

func sumOf(first, second, third []byte) output.Checksum {
	return output.Checksum(0).With(first).With(second).With(third)
}

// placing is the state of one piece of a manifest. Its space serves later ones too.
type placing struct {
	placed []*Place // which start from the piece, until that is written
	err    error

	window      []byte // a part of the earlier manifest
	windowStart int64
}

// write writes n, and notes where that lies in the piece.
func (d *describer) write(n *graph.Node) {
	to := d.sink.(*jsonSink)
	if d.place = (Place{Start: int64(len(to.buffer))}); n.Detail == graph.Sketched {
		d.copy(to, n)
	} else {
		d.node(n)
	}
	if d.run.Layout == nil || d.err != nil {
		return
	}
	text, place := to.complete()[d.place.Start:], &d.run.Layout.Places[n.Position]
	if *place = d.place; n.Detail != graph.Sketched {
		place.Sum = sumOf(place.lasting(text))
	}
	place.Length, d.placed = len(text), append(d.placed, place)
}

// copy writes what the earlier manifest has for n, as this run would.
func (d *describer) copy(to *jsonSink, n *graph.Node) {
	from := d.run.Earlier.Places[n.Position]
	first, second, third := from.lasting(d.earlier(from))
	if sumOf(first, second, third) != from.Sum {
		d.err = errStale
		return
	}
	to.buffer = append(to.buffer, first...)
	d.created()
	if to.buffer = append(to.buffer, second...); third != nil {
		d.compiled(n)
	}
	to.buffer, d.place.Sum, d.place.Rows = append(append(to.buffer, third...), ','), from.Sum, from.Rows
}

// earlier returns a place in the earlier manifest. What cannot be read is left as it happens to be, and fails the checksum.
func (d *describer) earlier(p Place) []byte {
	const ahead = 32 << 10 // since the next node is mostly wanted too
	if p.Start < d.windowStart || p.Start+int64(p.Length) > d.windowStart+int64(len(d.window)) {
		d.window, d.windowStart = slices.Grow(d.window[:0], p.Length+ahead)[:p.Length+ahead], p.Start
		_, _ = d.run.EarlierFile.ReadAt(d.window, p.Start)
	}
	return d.window[p.Start-d.windowStart:][:p.Length]
}

// offset returns how much has been written of the node that is being placed.
func (d *describer) offset() int {
	if to, isJSON := d.sink.(*jsonSink); isJSON {
		return len(to.buffer) - int(d.place.Start)
	}
	return 0
}

func (d *describer) created() {
	d.place.Time.From = d.offset()
	d.value("created_at", d.createdAt)
	d.place.Time.To = d.offset()
}
