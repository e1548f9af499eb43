package dialects

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Naming holds the engine's rules for identifiers.
type Naming struct {
	Quotes Quoting `yaml:"quotes"`
	// Quote and Include are the policies of a relation that sets none.
	Quote   Policy `yaml:"quote"`
	Include Policy `yaml:"include"`
	// Bare and Quoted say how a name written each way is stored.
	Bare   Fold `yaml:"bare"`
	Quoted Fold `yaml:"quoted"`
	// Stored names that differ only by case may still be the same name.
	ColumnsIgnoreCase   bool `yaml:"columns_ignore_case"`
	RelationsIgnoreCase bool `yaml:"relations_ignore_case"`
	// FoldsAllLetters is true if letters outside ASCII have a case too.
	FoldsAllLetters bool `yaml:"folds_all_letters"`
	// MaxBytes limits a name's length. Zero is no limit.
	MaxBytes int `yaml:"max_bytes"`
	// BareLetters is true if a bare name may have letters outside ASCII.
	BareLetters bool `yaml:"bare_letters"`
	// BareSymbols lists what else it may have, beside digits and underscores.
	BareSymbols string `yaml:"bare_symbols"`
}

// A Fold is what an engine does to the case of a name.
type Fold string

// The folds.
const (
	KeepCase  Fold = "keep"
	FoldLower Fold = "lower"
	FoldUpper Fold = "upper"
)

func (n *Naming) fold(f Fold, name string) string {
	switch {
	case n.FoldsAllLetters && f == FoldLower:
		return strings.ToLower(name)
	case n.FoldsAllLetters && f == FoldUpper:
		return strings.ToUpper(name)
	}
	return f.apply(name)
}

// apply folds ASCII letters only, as PostgreSQL does in a UTF-8 database.
func (f Fold) apply(name string) string {
	first := byte('A') // of the letters that change
	switch f {
	case KeepCase:
		return name
	case FoldUpper:
		first = 'a'
	}
	at := 0
	for at < len(name) && name[at]-first > 'z'-'a' {
		at++
	}
	if at == len(name) {
		return name
	}
	letters := append(make([]byte, 0, 64), name...)
	for ; at < len(letters); at++ {
		if letters[at]-first <= 'z'-'a' {
			letters[at] ^= 'a' - 'A'
		}
	}
	return string(letters)
}

// Quote returns name as a quoted identifier.
func (d *Dialect) Quote(name string) string { return d.Names.Quotes.wrap(name) }

// Stored returns the name under which the engine keeps an identifier that was
// written in quotes or bare. The name itself has no quotes.
func (d *Dialect) Stored(name string, quoted bool) string {
	if quoted {
		return d.Names.fold(d.Names.Quoted, name)
	}
	return d.Names.fold(d.Names.Bare, name)
}

// ParseName returns the stored form of one identifier as it is written in SQL,
// with or without quotes. It reports false for anything else, such as an expression.
func (d *Dialect) ParseName(written string) (stored string, ok bool) {
	written = strings.TrimSpace(written)
	if first, _ := utf8.DecodeRuneInString(written); d.isBare(written) && !unicode.IsDigit(first) {
		return d.Stored(written, false), true
	}
	quotes := d.Names.Quotes
	for _, pair := range [][2]string{{quotes.Open, quotes.Close}, {"[", "]"}} {
		inner, opened := strings.CutPrefix(written, pair[0])
		inner, closed := strings.CutSuffix(inner, pair[1])
		doubled := pair[1] + pair[1]
		if opened && closed && !strings.Contains(strings.ReplaceAll(inner, doubled, ""), pair[1]) {
			return d.Stored(strings.ReplaceAll(inner, doubled, pair[1]), true), true
		}
	}
	return "", false
}

// ColumnKey returns a text that two stored column names share exactly when
// the engine takes them for the same column.
func (d *Dialect) ColumnKey(stored string) string {
	if d.Names.ColumnsIgnoreCase {
		return d.Names.fold(FoldLower, stored)
	}
	return stored
}

func (d *Dialect) isBare(name string) bool {
	for _, r := range name {
		if (r|0x20 < 'a' || r|0x20 > 'z') && d.needsQuotes(r) {
			return false
		}
	}
	return name != ""
}

func (d *Dialect) needsQuotes(r rune) bool {
	if r >= utf8.RuneSelf {
		return !d.Names.BareLetters || !unicode.IsLetter(r)
	}
	return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(d.Names.BareSymbols, r)
}

// Shorten returns a generated name unchanged if it fits the engine's limit.
// Otherwise its end gives way to a hash of the whole, so distinct names stay distinct.
func (d *Dialect) Shorten(name string) string { return shorten(name, d.Names.MaxBytes) }

func shorten(name string, limit int) string {
	if limit == 0 || len(name) <= limit {
		return name
	}
	return withHash(name, name, limit)
}

// withHash returns as much of stem as fits before a hash of identity.
func withHash(stem, identity string, limit int) string {
	sum := sha256.Sum256([]byte(identity))
	suffix := "_" + hex.EncodeToString(sum[:6])
	if room := limit - len(suffix); limit > 0 && len(stem) > room {
		stem = strings.ToValidUTF8(stem[:room], "")
	}
	return stem + suffix
}

// CTEPrefix starts the name of every inlined ephemeral model.
const CTEPrefix = "__dbt__CTE__"

// CTEName returns the name, legal without quotes, under which the ephemeral
// model with the given alias is inlined.
func (d *Dialect) CTEName(alias string) string {
	if d.isBare(alias) {
		return d.Shorten(CTEPrefix + alias)
	}
	return d.hashedCTEName(alias, alias)
}

// CTENames names all of a project's ephemeral models, given their aliases by
// unique id. Each gets its [Dialect.CTEName], except that models whose names
// would clash, as in two schemas or packages, get a hash of their id.
func (d *Dialect) CTENames(aliases map[string]string) map[string]string {
	names, uses := make(map[string]string, len(aliases)), make(map[string]int, len(aliases))
	for id, alias := range aliases {
		names[id] = d.CTEName(alias)
		uses[strings.ToLower(names[id])]++
	}
	for id, name := range names {
		if uses[strings.ToLower(name)] > 1 {
			names[id] = d.hashedCTEName(aliases[id], id)
		}
	}
	return names
}

func (d *Dialect) hashedCTEName(alias, identity string) string {
	return withHash(CTEPrefix+strings.Map(func(r rune) rune {
		if d.needsQuotes(r) {
			return '_'
		}
		return r
	}, alias), identity, d.Names.MaxBytes)
}
