// Package borrow converts between strings and bytes without copying, for texts that can be as large as a seed.
package borrow

import "unsafe"

// Bytes returns the bytes of text, for a caller that only reads them.
func Bytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// String returns data as text. Nothing may change data afterwards.
func String(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
