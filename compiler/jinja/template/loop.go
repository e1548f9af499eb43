package template

import (
	"errors"
	"fmt"

	"drydock/compiler/jinja/value"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// A forTag is a compiled loop, less the expression that it walks.
type forTag struct {
	iterableSpan source.Span
	scope        *scope
	target       assignment
	loopSlot     int
	body         statement
	otherwise    statement // nil without an else
	// accepts evaluates the loop's condition for an item. It is nil without one.
	accepts func(f *frame, item value.Value) (bool, error)
	// recursive is the function that loop(...) calls, or nil.
	recursive *function
}

func (c *compiler) forTag(s *jinja.For) statement {
	iterable, around := c.expression(s.Iterable), c.scope
	tag := &forTag{iterableSpan: s.Iterable.Span()}
	if s.Recursive {
		around = newFunctionScope(around)
		tag.recursive = around.function
	}
	tag.scope = around.nested()
	tag.scope.inLoop = true
	c.later(tag.scope, func() {
		tag.target, tag.loopSlot = c.target(s.Target), c.declare(tag.scope, "loop")
		tag.body = c.statements(s.Body)
	})
	if s.Condition != nil {
		around.function.keepsFrame = true
		// The condition has variables of its own, as loop.last runs it ahead of the body.
		c.later(around.nested(), func() { tag.accepts = c.loopCondition(s) })
	}
	if len(s.Else) > 0 {
		tag.otherwise = c.scoped(around, s.Else)
	}
	return func(f *frame) error {
		items, err := iterable(f)
		if err != nil {
			return err
		}
		if tag.recursive != nil {
			f = f.newFrame(tag.recursive, f, f.macro)
		}
		return tag.run(f, items, 0)
	}
}

func (c *compiler) loopCondition(s *jinja.For) func(*frame, value.Value) (bool, error) {
	store, condition := c.target(s.Target), c.expression(s.Condition)
	return func(f *frame, item value.Value) (bool, error) {
		if err := store(f, item); err != nil {
			return false, err
		}
		return f.holds(condition)
	}
}

func (c *compiler) jump(s *jinja.Jump) statement {
	var signal error = errContinue
	if s.IsBreak {
		signal = errBreak
	}
	if !c.scope.inLoop {
		c.fail(source.Errorf(s.Span(), jinja.CodeSyntax, "'%s' is outside a loop", signal).
			WithHint("use it directly inside a for block; to leave a macro, use return()"))
	}
	return func(*frame) error { return signal }
}

func (tag *forTag) run(f *frame, items value.Value, depth int) error {
	f.examine(items)
	iterator, err := value.Iterate(items)
	if err != nil {
		return f.fail(tag.iterableSpan, value.Errorf("%v", err).
			WithHint("loop over a list, dict or string; where there may be none, write `x or []`"))
	}
	l := &loop{tag: tag, frame: f, thread: f.Thread, items: items, iterator: iterator, index: -1, length: -1, depth: depth}
	// Jinja runs the else unless some turn reached the end of the body.
	completed := false
	for more := true; more; {
		switch more, err = l.turn(); {
		case err == nil:
			completed = completed || more
		case errors.Is(err, errBreak):
			more = false
		case !errors.Is(err, errContinue):
			return f.fail(tag.iterableSpan, err)
		}
	}
	if completed || tag.otherwise == nil {
		return nil
	}
	return tag.otherwise(f)
}

// A loop is one run of a for tag, and the value of the variable "loop". It takes
// items only as they are needed, since the body may change what the condition says.
type loop struct {
	tag      *forTag
	frame    *frame
	thread   *Thread // since the frame may have passed to another by the time that a loop which was kept is read
	items    value.Value
	iterator value.Iterator
	ahead    []value.Value // taken early, to tell what is last
	fetching bool

	previous, current value.Value
	index, depth      int
	length            int         // -1 until it is asked for
	lastChanged       value.Value // the arguments of the last call of changed()
}

// turn runs the body for the next item, if there is one.
func (l *loop) turn() (more bool, err error) {
	var item value.Value
	if len(l.ahead) > 0 {
		if item = l.ahead[0]; len(l.ahead) == 1 {
			l.ahead = l.ahead[:0] // for the next turn's loop.last
		} else {
			l.ahead = l.ahead[1:]
		}
	} else if item, err = l.fetch(); item == nil {
		return false, err
	}
	l.previous, l.current = l.current, item
	l.index++
	l.tag.scope.reset(l.frame)
	l.frame.slots[l.tag.loopSlot] = l
	if err := l.tag.target(l.frame, item); err != nil {
		return false, err
	}
	return true, l.tag.body(l.frame)
}

// fetch returns the iterator's next item that passes the condition, or nil.
func (l *loop) fetch() (value.Value, error) {
	if l.fetching {
		return nil, value.Errorf("a loop's condition cannot look ahead in that loop")
	}
	l.fetching = true
	defer func() { l.fetching = false }()
	for {
		if err := l.thread.Spend(1); err != nil {
			return nil, err
		}
		item, err := l.iterator.Next()
		accepted := true
		if item != nil && err == nil && l.tag.accepts != nil {
			accepted, err = l.tag.accepts(l.frame, item)
		}
		if err != nil {
			return nil, err
		}
		if accepted {
			return item, nil
		}
	}
}

// lookAhead takes items early, until n are waiting or none are left.
func (l *loop) lookAhead(n int) error {
	for len(l.ahead) < n {
		item, err := l.fetch()
		if item == nil {
			return err
		}
		l.ahead = append(l.ahead, item)
	}
	return value.CheckItemCount(len(l.ahead))
}

func (l *loop) measure() (err error) {
	if l.length >= 0 {
		return nil
	}
	if l.length, err = value.Len(l.items); err != nil || l.tag.accepts != nil {
		err = l.lookAhead(value.MaxItems + 1)
		l.length = l.index + 1 + len(l.ahead)
	}
	return err
}

func (*loop) TypeName() string { return "LoopContext" }

func (l *loop) Repr() string {
	_ = l.measure() // the loop meets the same error when it gets that far
	return fmt.Sprintf("<LoopContext %d/%d>", l.index+1, l.length)
}

func (*loop) AttrNames() []string {
	return []string{
		"index", "index0", "revindex", "revindex0", "first", "last", "length",
		"depth", "depth0", "previtem", "nextitem", "cycle", "changed",
	}
}

func (l *loop) Attr(name string) (value.Value, error) {
	switch name {
	case "index":
		return value.Int(l.index + 1), nil
	case "index0":
		return value.Int(l.index), nil
	case "depth":
		return value.Int(l.depth + 1), nil
	case "depth0":
		return value.Int(l.depth), nil
	case "first":
		return value.Bool(l.index == 0), nil
	case "previtem":
		return l.previous, nil
	case "last":
		err := l.lookAhead(1)
		return value.Bool(len(l.ahead) == 0), err
	case "nextitem":
		if err := l.lookAhead(1); len(l.ahead) == 0 {
			return nil, err
		}
		return l.ahead[0], nil
	case "length":
		return l.lengthLess(0)
	case "revindex":
		return l.lengthLess(l.index)
	case "revindex0":
		return l.lengthLess(l.index + 1)
	}
	return nil, nil
}

func (l *loop) lengthLess(n int) (value.Value, error) {
	err := l.measure()
	return value.Int(l.length - n), err
}

func (*loop) Method(name string) value.Method {
	switch name {
	case "cycle":
		return loopCycle
	case "changed":
		return loopChanged
	}
	return nil
}

func loopCycle(_ value.Thread, receiver value.Value, args value.Args) (value.Value, error) {
	if len(args.Positional) == 0 {
		return nil, value.Errorf("no items for cycling given")
	}
	return args.Positional[receiver.(*loop).index%len(args.Positional)], nil
}

func loopChanged(_ value.Thread, receiver value.Value, args value.Args) (value.Value, error) {
	l, now := receiver.(*loop), value.Tuple(args.Positional)
	changed := l.lastChanged == nil || !value.Equal(l.lastChanged, now)
	l.lastChanged = now
	return value.Bool(changed), nil
}

// Call runs a recursive loop on other items, and returns its output.
func (l *loop) Call(_ value.Thread, args value.Args) (value.Value, error) {
	if l.tag.recursive == nil {
		return nil, value.Errorf("this loop cannot be called").WithHint("end its for tag with the word `recursive`")
	}
	var items value.Value
	if err := args.Bind("loop", "iterable", &items); err != nil {
		return nil, err
	}
	f := l.frame
	own := f.newFrame(l.tag.recursive, f.outer, f.macro)
	if err := f.push(activation{name: "a recursive loop", frame: own}); err != nil {
		return nil, err
	}
	defer f.pop()
	return own.capture(func(inner *frame) error {
		return l.tag.run(inner, items, l.depth+1)
	})
}
