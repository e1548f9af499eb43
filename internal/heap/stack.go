package heap

// GrowStack gives the calling goroutine a stack for deep work. The runtime would get there by
// doubling it several times, and each time has to read the tables of every function that is on it.
//
//go:noinline
func GrowStack() {
	var frame largeFrame
	keep(&frame)
}

type largeFrame [48 << 10]byte

//go:noinline
func keep(*largeFrame) {}
