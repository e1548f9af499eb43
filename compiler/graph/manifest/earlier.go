package manifest

import (
	"errors"
	"hash/crc32"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
)

// A Place says where a manifest describes one node, so that the next manifest can copy that.
type Place struct {
	Start  int64 // in the file
	Length int
	// Time and Query are the fields that belong to one run. Query is empty if the node has none.
	Time, Query Stretch
	Sum         uint32 // of all else
	// Rows is the checksum of a seed's file, which loading does not read.
	Rows string
}

// A Stretch is offsets from the start of a [Place].
type Stretch struct{ From, To int }

// errStale means that the earlier manifest is not the one that its places were for.
var errStale = errors.New("the earlier manifest has changed")

// Describes reports whether p is still good for a node whose declaration has not changed.
func (p Place) Describes(r *project.Resource) bool {
	if r.Kind != project.Seed {
		return true
	}
	_, sum := checksumOf(r)
	return sum == p.Rows
}

// lasting returns the parts of text, which is all of p, around its Time and its Query.
func (p Place) lasting(text []byte) (first, second, third []byte) {
	if p.Query == (Stretch{}) {
		return text[:p.Time.From], text[p.Time.To:], nil
	}
	return text[:p.Time.From], text[p.Time.To:p.Query.From], text[p.Query.To:]
}

func sumOf(parts ...[]byte) (sum uint32) {
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return sum
}

// placed writes n, and notes where that lies in the piece.
func (d *describer) placed(n *graph.Node) {
	to := d.sink.(*jsonSink)
	if d.place = (Place{Start: int64(len(to.buffer))}); n.Detail == graph.Sketched {
		d.copy(to, n)
	} else {
		d.node(n)
	}
	if d.run.Places == nil || d.err != nil {
		return
	}
	text, place := to.complete()[d.place.Start:], &d.run.Places[n.Position]
	if *place = d.place; n.Detail != graph.Sketched {
		place.Sum = sumOf(place.lasting(text))
	}
	place.Length, d.placedIn = len(text), append(d.placedIn, place)
}

// copy writes what the earlier manifest has for n, as this run would.
func (d *describer) copy(to *jsonSink, n *graph.Node) {
	from := d.run.Earlier[n.Position]
	d.copied = slices.Grow(d.copied[:0], from.Length)[:from.Length]
	_, err := d.run.EarlierFile.ReadAt(d.copied, from.Start)
	first, second, third := from.lasting(d.copied)
	if err != nil || sumOf(first, second, third) != from.Sum {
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
