package reads

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"drydock/internal/borrow"
)

// An Input names one thing that was read. It holds no content and no pointer, so it means the same in any compile.
type Input struct {
	Of           Part
	Name, Within string
}

// A Part is a kind of [Input].
type Part uint8

// The parts, each with what its Name and Within hold.
const (
	File  Part = iota // the name of a file that is read late: a seed, the catalog or answers
	Macro             // its ID; what counts is the whole file that holds it
	Var               // its name, or "" for all
	Env               // its name, or "" for all
	Docs              // every docs block
	Clock             // the time and invocation_id

	Node              // its ID; all that defines it, and its parents' IDs
	Outline           // a node's ID; what others see of it without rendering it: its relation, config and YAML
	Place             // the IDs of a node and its reader; whether it comes before the reader, and whether it is a parent
	Selected          // a node's ID
	Columns           // a node's ID; those of its table
	ColumnNames       // the same, without their types
	CertainColumns    // the same, as far as they follow from the project alone
	CertainNames      // the same, without their types
	TranslatedColumns // the same, as the transpiler knows them
	Readers           // a node's ID; the outlines of the nodes that refer to it, and which of them are selected
	Reference         // the name that ref() or source() was given, and the kind and source
	Relation          // the key of a relation; which node builds or declares it

	Ephemerals // which models are ephemeral, and their names
	Relations  // the names of all nodes' relations
	Selection  // the IDs of the selected nodes
	Graph      // every node, as templates see them in `graph`
)

// Compare orders inputs.
func (a Input) Compare(b Input) int {
	return cmp.Or(cmp.Compare(a.Of, b.Of), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Within, b.Within))
}

// Note adds an input, unless it is among the latest. A nil Record notes nothing.
func (r *Record) Note(input Input) {
	const latest = 16
	if r != nil && !slices.Contains(r.Inputs[max(len(r.Inputs)-latest, 0):], input) {
		r.Inputs = append(r.Inputs, input)
	}
}

// A Digest stands for some content. The zero Digest stands for none.
type Digest [16]byte

// DigestOf returns the digest of some texts.
func DigestOf(texts ...string) Digest { return Digest{}.With(texts...) }

// With returns the digest of what d stands for, followed by texts.
func (d Digest) With(texts ...string) Digest {
	var space [512]byte
	data := append(space[:0], d[:]...)
	for _, text := range texts {
		data = binary.AppendUvarint(data, uint64(len(text)))
		if len(text) <= len(space)/2 {
			data = append(data, text...)
		} else {
			sum := sha256.Sum256(borrow.Bytes(text))
			data = append(data, sum[:]...)
		}
	}
	sum := sha256.Sum256(data)
	return Digest(sum[:])
}

// And returns the digest of what d and other stand for.
func (d Digest) And(other Digest) Digest { return d.With(string(other[:])) }
