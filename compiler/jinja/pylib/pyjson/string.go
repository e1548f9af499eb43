package pyjson

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendString adds text to dst as a JSON string.
func AppendString(dst []byte, text string) []byte {
	dst = append(slices.Grow(dst, len(text)+2), '"')
	for {
		n := plainPrefix(text)
		if dst = append(dst, text[:n]...); n == len(text) {
			return append(dst, '"')
		}
		r, size := utf8.DecodeRuneInString(text[n:])
		dst, text = appendEscape(dst, r), text[n+size:]
	}
}

// plainPrefix counts the leading bytes that need no escape, as most of a manifest's do.
func plainPrefix(text string) (n int) {
	for ; n+8 <= len(text); n += 8 {
		if special := specialIn(text[n:]); special != 0 {
			return n + bits.TrailingZeros64(special)/8
		}
	}
	if n > 0 && specialIn(text[len(text)-8:]) == 0 {
		return len(text)
	}
	for n < len(text) && ' ' <= text[n] && text[n] <= '~' && text[n] != '"' && text[n] != '\\' {
		n++
	}
	return n
}

// specialIn tests the first eight bytes of text at once. The first that is special has its high bit set, and none before it.
func specialIn(text string) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	w := binary.LittleEndian.Uint64([]byte(text[:8]))
	return (w | (w + ones) | (w - ones*' ') | ((w ^ ones*'"') - ones) | ((w ^ ones*'\\') - ones)) & highs
}

func appendEscape(dst []byte, r rune) []byte {
	if i := strings.IndexRune("\n\"\\\b\f\r\t", r); i >= 0 {
		return append(dst, '\\', `n"\bfrt`[i])
	}
	if r > math.MaxUint16 {
		high, low := utf16.EncodeRune(r)
		return appendUnit(appendUnit(dst, high), low)
	}
	return appendUnit(dst, r)
}

func appendUnit(dst []byte, unit rune) []byte {
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', hex[unit>>12], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15])
}
