package yaml

import (
	"slices"
	"strings"

	goyaml "go.yaml.in/yaml/v4"

	"drydock/parser/source"
)

// A builder turns the library's tree into ours, in the order of the file.
type builder struct {
	document
	cursor      cursor
	end         int32 // of the last scalar or alias
	anchors     map[*goyaml.Node]subtree
	growth      int // what aliases have added so far
	overLimit   bool
	spare       []Node // one for each of the library's nodes
	diagnostics source.Diagnostics
}

// A subtree is a node with the size that it has once aliases are expanded.
// Aliases share their node, but whoever walks the tree pays for each use.
type subtree struct {
	*Node
	weight, height int
}

func (t *subtree) adopt(child subtree) *Node {
	t.weight += child.weight
	t.height = max(t.height, child.height+1)
	return child.Node
}

func count(n *goyaml.Node) int {
	total := 1
	for _, child := range n.Content {
		total += count(child)
	}
	return total
}

func (b *builder) newNode(start int) *Node {
	n := &b.spare[0]
	b.spare = b.spare[1:]
	n.Span = b.span(start, start)
	return n
}

func (b *builder) fail(at source.Span, message, hint string) {
	b.diagnostics = append(b.diagnostics, &source.Diagnostic{Code: CodeSyntax, Span: at, Message: message, Hint: hint})
}

// withinLimits reports the first node that is too deep or adds too much.
func (b *builder) withinLimits(at source.Span, depth int) bool {
	switch {
	case b.overLimit:
		return false
	case depth > MaxDepth:
		b.diagnostics = append(b.diagnostics, source.Errorf(at, CodeLimit, "YAML is nested more than %d levels deep", MaxDepth).
			WithHint("nest lists and mappings less deeply"))
	case b.growth > MaxAliasGrowth:
		b.diagnostics = append(b.diagnostics, source.Errorf(at, CodeLimit, "aliases expand this file by more than %d MB", MaxAliasGrowth>>20).
			WithHint("use fewer aliases inside anchors that are themselves repeated"))
	default:
		return true
	}
	b.overLimit = true
	return false
}

func (b *builder) build(from *goyaml.Node, depth int) subtree {
	t := subtree{Node: b.newNode(b.cursor.seek(from.Line, from.Column)), weight: nodeWeight}
	if !b.withinLimits(t.Span, depth) {
		return t
	}
	switch from.Kind {
	case goyaml.AliasNode:
		return b.alias(t, from, depth)
	case goyaml.SequenceNode:
		t.Kind, t.Items = Sequence, make([]*Node, len(from.Content))
		for i, item := range from.Content {
			t.Items[i] = t.adopt(b.build(item, depth+1))
		}
	case goyaml.MappingNode:
		b.mapping(&t, from, depth)
	default:
		b.scalar(t.Node, from)
		t.weight += len(t.Text)
	}
	t.Span.End = max(t.Span.Start, b.end)
	if from.Anchor != "" {
		if b.anchors == nil {
			b.anchors = map[*goyaml.Node]subtree{}
		}
		b.anchors[from] = t
	}
	return t
}

func (b *builder) alias(use subtree, from *goyaml.Node, depth int) subtree {
	b.end = min(use.Span.Start+int32(len("*")+len(from.Value)), b.at.End)
	use.Span.End = b.end
	target, finished := b.anchors[from.Alias]
	if !finished {
		b.fail(use.Span, "this alias is inside the value that it stands for",
			"move the shared part to an anchor of its own")
		return use
	}
	b.growth += target.weight
	if !b.withinLimits(use.Span, depth+target.height) {
		return use
	}
	return target
}

func (b *builder) scalar(n *Node, from *goyaml.Node) {
	n.Kind, n.Text = String, from.Value
	written, quotes := b.text[b.cursor.offset:], 0
	if from.Style&(goyaml.SingleQuotedStyle|goyaml.DoubleQuotedStyle) != 0 {
		quotes = 1
	}
	length := len(n.Text) + 2*quotes
	if length > len(written) || !strings.HasPrefix(written[quotes:], n.Text) {
		// Escapes, folding or an anchor hide its end. The bound keeps one long line linear.
		firstLine, _, _ := strings.Cut(written[:min(len(written), 4*length+64)], "\n")
		length = len(firstLine)
	} else {
		n.Text = written[quotes : length-quotes] // so that the library's copy is not kept
	}
	b.end = n.Span.Start + int32(length)
	n.Span.End = b.end

	switch {
	case from.Style&goyaml.TaggedStyle != 0:
		b.applyTag(n, from.Tag)
	case from.Style == 0:
		n.Kind = resolve(n.Text)
	}
	if n.Kind == Date || n.Kind == Timestamp {
		if _, _, exists := ParseTime(n.Text); !exists {
			b.fail(n.Span, "there is no such date or time", "correct it, or put quotes around it to make it text")
		}
	}
}

func (b *builder) applyTag(n *Node, tag string) {
	if tag == "!!str" {
		return
	}
	n.Kind = resolve(n.Text)
	if tag == "!!float" && n.Kind == Int {
		n.Kind, n.Text = Float, n.Int().String()
	}
	tags := [...]string{Null: "!!null", Bool: "!!bool", Int: "!!int", Float: "!!float", Date: "!!timestamp", Timestamp: "!!timestamp"}
	if tag != tags[n.Kind] {
		b.fail(n.Span, "this tag is unknown, or does not fit its value", `put quotes around a value that starts with "!"`)
	}
}

func (b *builder) mapping(t *subtree, from *goyaml.Node, depth int) {
	own := pairSet{pairs: make([]Pair, 0, len(from.Content)/2)}
	var inherited []Pair
	for i := 0; i+1 < len(from.Content); i += 2 {
		key := t.adopt(b.build(from.Content[i], depth+1))
		value := t.adopt(b.build(from.Content[i+1], depth+1))
		switch {
		case b.overLimit:
			return
		case key.Text == "<<" && from.Content[i].Style == 0:
			inherited = b.inherit(inherited, key, value)
		case !key.IsScalar():
			b.fail(t.Span, "a key must be a single value, not "+key.Kind.String(), quoteJinjaHint)
		default:
			if earlier := own.put(Pair{key, value}); earlier != nil {
				b.diagnostics = append(b.diagnostics,
					source.Warningf(key.Span, CodeRepeatedKey, "the key %q is repeated, and only its last value counts", key.Text).
						WithNote(earlier.Span, "it is also here").WithHint("remove one of them, or join their values"))
			}
		}
	}
	t.Kind, t.Pairs = Mapping, own.pairs
	if len(inherited) > 0 {
		var all pairSet
		for _, pair := range append(inherited, own.pairs...) {
			all.put(pair)
		}
		t.Pairs = all.pairs
	}
}

// inherit appends the pairs that a merge key brings in, weakest first.
func (b *builder) inherit(pairs []Pair, key, value *Node) []Pair {
	parents := value.Items
	if value.Kind != Sequence {
		parents = []*Node{value}
	}
	for _, parent := range slices.Backward(parents) {
		if parent.Kind != Mapping {
			b.fail(key.Span, `"<<" merges mappings, but this is `+parent.Kind.String(),
				"give it the alias of a mapping, or a list of such aliases")
		}
		pairs = append(pairs, parent.Pairs...)
	}
	return pairs
}

// A pairSet keeps pairs as a Python dict does: a repeated key keeps its place
// and takes the new value.
type pairSet struct {
	pairs []Pair
	index map[pairKey]int // made once a search would be slower
}

type pairKey struct {
	kind Kind
	text string
}

func keyOf(p Pair) pairKey { return pairKey{p.Key.Kind, p.Key.Text} }

// put adds pair, and returns the key that it replaces, if any.
func (s *pairSet) put(pair Pair) *Node {
	if i := s.find(keyOf(pair)); i >= 0 {
		earlier := s.pairs[i].Key
		s.pairs[i] = pair
		return earlier
	}
	if s.index != nil {
		s.index[keyOf(pair)] = len(s.pairs)
	}
	s.pairs = append(s.pairs, pair)
	return nil
}

func (s *pairSet) find(key pairKey) int {
	const searchable = 16
	if len(s.pairs) < searchable {
		return slices.IndexFunc(s.pairs, func(p Pair) bool { return keyOf(p) == key })
	}
	if s.index == nil {
		s.index = make(map[pairKey]int, cap(s.pairs))
		for i, pair := range s.pairs {
			s.index[keyOf(pair)] = i
		}
	}
	if i, ok := s.index[key]; ok {
		return i
	}
	return -1
}
