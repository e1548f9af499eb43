package manifest

import (
	"cmp"
	"io"

	"drydock/compiler/graph"
	"drydock/dialects"
	"drydock/internal/parallel"
)

// A piece is a stretch of a manifest's JSON that one worker encodes.
type piece func(*describer)

// stream writes pieces in order, a few being encoded at a time, so that memory does not grow with the project.
func stream(out io.Writer, pieces []piece, dialect *dialects.Dialect, run Run) error {
	type encoded struct {
		text []byte
		placing
	}
	encode := func(i int, spent encoded) encoded {
		to := &jsonSink{spent.text[:0]}
		d := newDescriber(to, dialect, run)
		d.placing, spent.placed = &spent.placing, spent.placed[:0]
		if pieces[i](d); i == len(pieces)-1 {
			to.buffer = append(to.complete(), '\n')
		}
		return encoded{to.buffer, spent.placing}
	}
	for piece := range parallel.InOrder(len(pieces), encode) {
		if _, err := out.Write(piece.text); err != nil || piece.err != nil {
			return cmp.Or(err, piece.err)
		}
		if layout := run.Layout; layout != nil {
			for _, place := range piece.placed {
				place.Start += layout.Size
			}
			layout.Size, layout.Checksum = layout.Size+int64(len(piece.text)), layout.Checksum.With(piece.text)
		}
	}
	return nil
}

func byID(key string, nodes []*graph.Node, size func(*graph.Node) int, describe func(*describer, *graph.Node)) []piece {
	return section(key, len(nodes), func(i int) int { return size(nodes[i]) }, func(d *describer, i int) {
		d.name(nodes[i].ID)
		describe(d, nodes[i])
	})
}

// A piece of about pieceSize bytes stays in the processor's cache. An entry counts as usualSize more than its long texts.
const pieceSize, usualSize = 128 << 10, 4 << 10

// short is the size of an entry that has no long texts.
func short[T any](T) int { return 0 }

// textSize guesses how much the SQL and the columns of n add to its entry.
func (run *Run) textSize(n *graph.Node) int {
	const perColumn = 256
	query, _ := run.compiled(n)
	return len(query) + int(n.Body.End-n.Body.Start) + perColumn*len(n.Columns)
}

// section returns the pieces of an object of count entries.
func section(key string, count int, size func(i int) int, entry func(d *describer, i int)) (pieces []piece) {
	for next := 0; next < count || pieces == nil; {
		start := next
		for filled := 0; next < count && filled < pieceSize; next++ {
			filled += usualSize + size(next)
		}
		end := next
		pieces = append(pieces, func(d *describer) {
			if start == 0 {
				d.open(key, false)
			}
			for i := start; i < end; i++ {
				entry(d, i)
			}
			if end == count {
				d.close(false)
			}
		})
	}
	return pieces
}
