package template

import (
	"errors"
	"math"
	"time"

	"drydock/compiler/jinja/value"
	"drydock/internal/process"
)

// The limits on one [Thread]. Those on one value, and on output, are in package value.
const (
	// MaxCallDepth is how deep macros may call each other. dbt gives up before 200.
	MaxCallDepth = 256
	// MaxSteps bounds the work. A step is a statement, a turn of a loop, a call,
	// or the handling of a few dozen bytes or items.
	MaxSteps = 50_000_000
	// MaxStepsAfterRunaways replaces it once [MaxRunaways] threads of a run have used up their steps or time.
	// The run has failed by then, and a fault in one macro should not cost seconds for each of its callers.
	MaxStepsAfterRunaways = 2_000_000
	MaxRunaways           = 2
	// MaxTime stops work that steps undercount.
	MaxTime = 10 * time.Second
	// MaxHeldBytes bounds the values that an evaluation holds at one time.
	MaxHeldBytes = 128 << 20
	// MaxRange is the most items that range() may have, as in Jinja's sandbox.
	MaxRange = 100_000
)

// What things cost.
const (
	bytesPerStep       = 64
	bytesReadPerStep   = 256
	itemsPerStep       = 32
	stepsPerMacroCall  = 32
	stepsPerFloatPower = 256
	itemsPerObject     = 4 // a guess, for values that do not show their size

	heldCheckInterval = 16 << 20 // bytes of results
	paceCheckInterval = 1 << 14  // steps
)

type budget struct {
	steps      int
	extra      func() int // see [Thread.Allow]; may be nil
	generators int        // how many are waiting for each other's next item

	checkedSteps int
	began        time.Time // at the first check, which most threads never reach
	beganCPU     time.Duration

	// resultBytes adds up the size of every result, kept or not.
	resultBytes, checkedBytes int
}

// Allow raises the limits on steps and time by so many times, for work that grows with its input. extra is called only past the usual limits.
func (t *Thread) Allow(extra func() int) { t.extra = extra }

// Spend implements [value.Thread].
func (t *Thread) Spend(steps int) error {
	const most = math.MaxInt / 2 // past any limit, and short of overflowing
	if t.steps = min(t.steps+min(steps, most), most); t.steps-t.checkedSteps < paceCheckInterval {
		return nil
	}
	return t.checkPace()
}

// ErrStopped ends an evaluation whose [Options.Stop] was closed.
var ErrStopped = errors.New("this template was stopped, because its result is no longer wanted")

func (t *Thread) checkPace() error {
	select {
	case <-t.options.Stop:
		return ErrStopped
	default:
	}
	var elapsed time.Duration
	if !t.began.IsZero() {
		elapsed = time.Since(t.began)
	}
	times := 1
	if t.extra != nil && (t.steps > MaxSteps || elapsed > MaxTime) {
		times += t.extra()
	}
	switch steps, duration := MaxSteps*times, MaxTime*time.Duration(times); {
	case t.steps > MaxStepsAfterRunaways && t.options.Runaways != nil && t.options.Runaways.Load() >= MaxRunaways:
		return value.LimitErrorf("this template was stopped at the limit of %d million steps, which applies once others have run away",
			MaxStepsAfterRunaways/1_000_000).WithHint("mend the templates that passed the usual limit first")
	case t.steps > steps:
		return t.ranAway(value.LimitErrorf("this template takes more than the limit of %d million steps", steps/1_000_000))
	case t.began.IsZero():
		t.began, t.beganCPU = time.Now(), process.CPUTime()
	// The clock alone would blame a busy or sleeping machine, and processor time alone the other threads.
	case elapsed > duration && process.CPUTime()-t.beganCPU > duration:
		return t.ranAway(value.LimitErrorf("this template runs longer than the limit of %v", duration))
	}
	t.checkedSteps = t.steps
	return nil
}

func (t *Thread) ranAway(err error) error {
	if t.options.Runaways != nil {
		t.options.Runaways.Add(1)
		t.options.Runaways = nil // it counts once
	}
	return err
}

// measure returns the length of a string or big integer, or the number of items in a container.
func measure(v value.Value) (bytes, items int) {
	switch v := v.(type) {
	case value.Str:
		return len(v), 0
	case value.Markup:
		return len(v), 0
	case value.BigInt:
		n, _ := value.AsBigInt(v)
		return n.BitLen(), 0 // as long as its digits: arithmetic on it is not linear
	case *value.List, value.Tuple, *value.Dict, *value.Set:
		return 0, 1 + v.(value.Sized).Len()
	case value.NoneType, value.Bool, value.Int, value.Float, nil:
		return 0, 0
	}
	return 0, itemsPerObject
}

// spendOnOperand charges for looking through v.
func (t *Thread) spendOnOperand(v value.Value) error {
	switch v.(type) {
	case *value.Dict, *value.Set: // mostly asked for one key
		return nil
	}
	bytes, items := measure(v)
	return t.Spend(bytes/bytesReadPerStep + items/itemsPerStep)
}

// measureMade is [measure] for a result. A frozen dict was not made by the thread, and counting its entries might build them.
func measureMade(v value.Value) (bytes, items int) {
	if shared, _ := v.(*value.Dict); shared.IsFrozen() {
		return 0, 1
	}
	return measure(v)
}

// spendOnResult charges for making v, and refuses a string that is too long.
func (t *Thread) spendOnResult(v value.Value) error {
	bytes, items := measureMade(v)
	if err := value.CheckStringSize(bytes); err != nil {
		return err
	}
	if t.resultBytes += bytes + items*value.ItemBytes; t.resultBytes-t.checkedBytes > heldCheckInterval {
		if err := t.checkHeld(); err != nil {
			return err
		}
	}
	return t.Spend(1 + bytes/bytesPerStep + items/itemsPerStep)
}

// checkHeld measures what the variables of the running functions reach. The sum
// of results alone would blame a loop that rebuilds one string.
func (t *Thread) checkHeld() error {
	if t.checkedBytes = t.resultBytes; t.resultBytes < MaxHeldBytes {
		return nil
	}
	var held value.Footprint
	add := func(f *frame) {
		for ; f != nil; f = f.outer {
			for _, v := range f.slots {
				held.Add(v)
			}
		}
	}
	add(t.root)
	for _, a := range t.stack {
		add(a.frame)
	}
	if holder, ok := t.host.(Holder); ok {
		holder.Measure(&held)
	}
	if held.Bytes > MaxHeldBytes {
		return tooMuchHeld()
	}
	// There is no need to look again before enough has been made to reach the limit.
	t.checkedBytes += max(MaxHeldBytes-held.Bytes-heldCheckInterval, 0)
	return nil
}

func tooMuchHeld() error {
	return value.LimitErrorf("this template needs more than the limit of %d MB of memory", MaxHeldBytes>>20)
}

// metered returns g's items, charging for each. A generator does its work later, often within
// one call of a filter, where nothing else would count it and no variable holds the items yet.
func (t *Thread) metered(g *value.Generator) *value.Generator {
	given := 0
	return value.NewGenerator(func() (item value.Value, err error) {
		t.generators++
		if err = value.CheckDepth(t.generators); err == nil {
			item, err = g.Next()
		}
		t.generators--
		if err != nil {
			return nil, err
		}
		bytes, items := measureMade(item)
		if given += bytes + items*value.ItemBytes; given > MaxHeldBytes {
			return nil, tooMuchHeld()
		}
		if err := t.spendOnResult(item); err != nil {
			return nil, err
		}
		return item, nil
	})
}
