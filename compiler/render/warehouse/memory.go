package warehouse

import (
	"fmt"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
)

// A TableMemo keeps the columns of nodes from one snapshot of a workspace to the next. The zero TableMemo is empty.
type TableMemo struct {
	// A table is nil if its columns are unknown, since the reason holds on to a whole snapshot.
	tables, names, certain, certainNames reads.Memo[*Table]
}

// Retain forgets the nodes that keep does not want.
func (m *TableMemo) Retain(keep func(id string) bool) {
	m.tables.Retain(keep)
	m.names.Retain(keep)
	m.certain.Retain(keep)
	m.certainNames.Retain(keep)
}

type memory struct {
	*TableMemo
	plain *Offline
	files []reads.Input
}

// Remember makes a new Offline use memo. All its work counts as having read the given files, those of the catalog and the answers.
func (o *Offline) Remember(memo *TableMemo, filenames []string) {
	o.memory = &memory{TableMemo: memo, plain: o}
	for _, name := range filenames {
		if name != "" {
			o.memory.files = append(o.memory.files, reads.Input{Of: reads.File, Name: name})
		}
	}
}

// ShareIndexes spares a new Offline the walks over the whole graph, if that was revised from earlier's.
func (o *Offline) ShareIndexes(earlier *Offline) {
	o.byCTEName, o.bySchema = earlier.byCTEName, earlier.bySchema
}

// A keptTable is a lazy table that a workspace keeps. Its readers note its
// columns and not what those were made from, so an edit that leaves them alone ends here.
type keptTable struct {
	once  sync.Once
	table *Table
}

func (k *keptTable) get(o *Offline, n *graph.Node, as reads.Part, compute func(*Offline) *Table) *Table {
	o.note(reads.Input{Of: as, Name: n.ID})
	k.once.Do(func() {
		if o.memory == nil {
			k.table = compute(o)
		} else {
			k.table = o.plain().recall(n, as, compute)
		}
	})
	return k.table
}

func (o *Offline) recall(n *graph.Node, as reads.Part, compute func(*Offline) *Table) *Table {
	memo := &o.memory.tables
	switch as {
	case reads.ColumnNames:
		memo = &o.memory.names
	case reads.CertainColumns:
		memo = &o.memory.certain
	case reads.CertainNames:
		memo = &o.memory.certainNames
	}
	now := func(input reads.Input) reads.Digest { return o.digestWithin(input, n.Index) }
	known, ok := memo.Get(n.ID, now)
	switch {
	case ok && known != nil:
		return known
	case ok:
		return &Table{afresh: sync.OnceValue(func() *Table { return compute(o) })}
	}
	noting := o.Noting(n)
	table := compute(noting)
	if known = nil; table.Known {
		known = table
	}
	if record := noting.Noted(); !record.Partial {
		memo.Put(n.ID, known, record, now)
	}
	return table
}

// withCause returns t with the reason why its columns are unknown.
func (t *Table) withCause() *Table {
	if t.afresh != nil {
		return t.afresh()
	}
	return t
}

// digest stands for all that a reader sees of t, short of an error.
func (t *Table) digest() reads.Digest {
	if t.digested.Load() == nil {
		t.digested.Store(new(reads.DigestOf(fmt.Sprintf("%t %#v", t.Known, t.Columns))))
	}
	return *t.digested.Load()
}

// Digest returns the digest of anything that a handle from [Offline.Noting] notes.
func (o *Offline) Digest(input reads.Input) reads.Digest {
	return o.digestWithin(input, len(o.graph.Nodes))
}

// digestWithin waits for no node after the one at last. The graph's order may have changed since input was read.
func (o *Offline) digestWithin(input reads.Input, last int) reads.Digest {
	switch input.Of {
	case reads.Place, reads.Columns, reads.ColumnNames, reads.CertainColumns, reads.CertainNames, reads.TranslatedColumns:
	default:
		return o.renderer.Digest(input)
	}
	n := o.graph.Node(input.Name)
	switch {
	case n == nil:
	case input.Of == reads.Place:
		if reader := o.graph.Node(input.Within); reader != nil {
			return reads.Digest{1, bit(n.Index < reader.Index), bit(isParent(n, reader))}
		}
	case n.Index > last && n.Kind != project.Source && n.Kind != project.Seed:
	case input.Of == reads.Columns:
		return o.Table(n).digest()
	case input.Of == reads.ColumnNames:
		return o.names(n).digest()
	case input.Of == reads.CertainColumns:
		return o.certain(n).digest()
	case input.Of == reads.CertainNames:
		return o.certainNames(n).digest()
	default:
		return reads.DigestOf(fmt.Sprintf("%#v", o.translatedColumns(n)))
	}
	return reads.Digest{}
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
