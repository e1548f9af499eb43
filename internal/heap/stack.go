package heap

// GrowStack gives the calling goroutine a stack for deep work. The runtime would get there by
// doubling it several times, and each time has to read the tables of every function that is on it.
//
//go:noinline
func GrowStack() {
	var frame [48 << 10]byte
	keep(&frame)
}

//go:noinline
func keep(*[48 << 10]byte) {}
