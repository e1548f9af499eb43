// Package lazyregexp compiles a pattern on first use, since doing that at start-up would slow every command.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that gives what [regexp.MustCompile] does.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
