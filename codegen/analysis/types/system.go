package types

import (
	"fmt"
	"strings"
	"sync"

	"drydock/dialects"
	"drydock/internal/bounded"
)

// facts is the layout of types.yml. Names of types are in lower case, except where they are the catalog's spelling.
type facts struct {
	// Types gives the catalog's spelling of each type that a cast may name. Sizes that
	// were written replace those of the spelling, where * is a size with no default, and
	// are dropped if it has none. A key that ends in "()" applies only with sizes, and one
	// such as "varchar(max)" only with that size. An empty spelling is unknown.
	Types map[string]string `yaml:"types"`
	// Families gives the family of each spelling, without its sizes and in lower case.
	Families map[string]string `yaml:"families"`
	// Roles gives the type that a name in signatures.txt stands for, where it is not that
	// of a cast to it. A size of ? is unknown, and so is a type that is only ?. Of a family's name, only that is known.
	Roles map[string]string `yaml:"roles"`
	// AnySize lists the types whose spelling without a size is true of every size.
	AnySize []string `yaml:"any_size"`
	// Unsized gives the type that one becomes when it loses its size, where that has another name.
	Unsized map[string]string `yaml:"unsized"`
	// SpellsMax: a type with no limit on its length has the size max.
	SpellsMax bool `yaml:"spells_max"`
	// Closed: users cannot add types, and Types has a key for every name.
	Closed bool `yaml:"closed"`
	// UntypedFunctions: a function that dbt creates is a macro, whose declared types count for nothing.
	UntypedFunctions bool `yaml:"untyped_functions"`
	// Nested holds the patterns that spell nested types. Without one, the engine has no such type.
	Nested struct {
		Array     string `yaml:"array"`  // of the element
		Map       string `yaml:"map"`    // of the key and the value
		Struct    string `yaml:"struct"` // of the members
		Member    string `yaml:"member"` // of a name and a type
		Separator string `yaml:"separator"`
		// Flat: an array of arrays has the type of its element.
		Flat bool `yaml:"flat"`
		// NumberedMembers: s[1] is the first member of a struct. SlicesText: a string takes subscripts and slices.
		NumberedMembers bool `yaml:"numbered_members"`
		SlicesText      bool `yaml:"slices_text"`
		// Untyped is the type of the parts of a value that has no fixed shape.
		Untyped string `yaml:"untyped"`
	} `yaml:"nested"`

	// Literals holds the type of each kind. Its sizes may be ({length}), ({digits},{scale}) or ({significant},{scale}).
	Literals struct {
		Null       string `yaml:"null_value"`
		String     string `yaml:"string"`
		Integer    string `yaml:"integer"`
		BigInteger string `yaml:"big_integer"` // past 32 bits
		Decimal    string `yaml:"decimal"`
		// HugeInteger is past 64 bits, and LongDecimal has more digits than MaxDigits.
		HugeInteger string `yaml:"huge_integer"`
		LongDecimal string `yaml:"long_decimal"`
		// Exponent is for the likes of 1e3. If it is "written_out", that has the type of 1000.
		Exponent string `yaml:"exponent"`
		// Prefixed gives the type of a string by the letters before its quote, in lower case.
		// The key 0x is for numbers that start so, and one such as 1l for those that end in that letter.
		Prefixed map[string]string `yaml:"prefixed"`
		// Bytes: a length counts bytes, not characters.
		Bytes bool `yaml:"bytes"`
		// Shortest is the length of the empty string.
		Shortest int `yaml:"shortest"`
		// FirmNull: a column of NULLs has its type at once, not only when it is stored.
		FirmNull bool `yaml:"firm_null"`
		// LooseStrings: a string takes the type of the values that it is mixed with.
		LooseStrings bool `yaml:"loose_strings"`
		// CheckedStrings: one that cannot be read as that type is refused before any row is.
		CheckedStrings bool `yaml:"checked_strings"`
		// CheckedCasts: so is one in a cast.
		CheckedCasts bool `yaml:"checked_casts"`
		// FoldsNulls: a call that is sure to give NULL loses its type, unless that is the same for all arguments.
		FoldsNulls bool `yaml:"folds_nulls"`
		// SizedByText: a literal such as TIMESTAMP '..' has the digits, and the time zone, that its string has.
		SizedByText bool `yaml:"sized_by_text"`
		// LooseDecimals: so does 1.5, if those are decimals.
		LooseDecimals bool `yaml:"loose_decimals"`
		// LooseIntegers: and so does 1, outside a set operation, if that type can hold it.
		LooseIntegers bool `yaml:"loose_integers"`
		// OwnDigits: in arithmetic with a decimal, an integer counts only the digits that it has.
		OwnDigits bool `yaml:"own_digits"`
		// TrimsZeros: zeros at the end of a fraction do not count towards its size.
		TrimsZeros bool `yaml:"trims_zeros"`
	} `yaml:"literals"`

	// Widening lists chains of spellings or families. Values of one chain mix to the latest
	// type among them, and those of Alike to the first that is written.
	Widening [][]string `yaml:"widening"`
	Alike    []string   `yaml:"alike"`
	// Apart lists types of one family that never convert to each other unasked.
	Apart []string `yaml:"apart"`
	// MixedSizes is what values of different sizes mix to: "none", even if one is only NULL, or the "largest".
	MixedSizes string `yaml:"mixed_sizes"`
	// MaxDigits is the greatest precision of a decimal, if its size follows from its operands'.
	MaxDigits int `yaml:"max_digits"`
	// IntegerDigits gives the digits that each integer type then counts as.
	IntegerDigits map[string]int `yaml:"integer_digits"`
	// Coercions lists, for "always" and for each other [Context], what the engine
	// converts unasked, as in "Int>Decimal|Float Literal>Any".
	Coercions map[string]string `yaml:"coercions"`
	// RefusedCasts lists, in the same way, the casts that the engine does not have.
	RefusedCasts string `yaml:"refused_casts"`
	// Words holds lists of words, such as date parts, that signatures.txt refers to by @name.
	Words map[string]string `yaml:"words"`
}

// A System is the types and functions of one dialect. Goroutines may share it.
type System struct {
	facts
	dialect *dialects.Dialect

	plain     map[string]*Type  // by the name in a cast, without sizes
	roles     map[string]*Type  // the same, for signatures
	templates map[string]string // the spelling with sizes, by Name
	coercions [contexts][]coercion
	refused   []coercion

	slips                           bounded.Cache[string, string]
	narrows                         bool  // a bigint may be given for an int
	nulls                           *Type // of a subquery's column
	null, text, integer, bigInteger *Type // of literals, where it has no sizes to fill in
	functions                       func() map[string]*Function
}

var systems = dialects.OnceValue(newSystem)

// For returns the system of a dialect, whose files it reads on first use.
func For(dialect *dialects.Dialect) *System { return systems(dialect) }

// must stops at a fault in the embedded data, which this package's tests read in full.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func newSystem(dialect *dialects.Dialect) *System {
	s := &System{dialect: dialect, plain: map[string]*Type{}, roles: map[string]*Type{}, templates: map[string]string{}}
	must(dialect.ReadFacts("types.yml", &s.facts))
	for _, spelling := range s.Types {
		if name := unsized(spelling); len(spelling) > len(s.templates[name]) {
			s.templates[name] = spelling
		}
	}
	for written, spelling := range s.Types {
		if spelling != "" && !strings.HasSuffix(written, ")") {
			s.plain[written] = s.fill(spelling, nil)
			s.roles[written] = s.plain[written]
		}
	}
	for role, written := range s.Roles {
		if name, isVague := strings.CutSuffix(written, "(?)"); isVague {
			s.roles[role] = s.vague(s.sized(name, []int{1}))
		} else if family := families[written]; family != 0 {
			s.roles[role] = &Type{Name: strings.ToLower(written), Family: family, Vague: true}
		} else {
			s.roles[role] = s.Parse(written)
		}
	}
	s.null, s.text = s.Parse(s.Literals.Null), s.Parse(s.Literals.String)
	s.integer, s.bigInteger = s.Parse(s.Literals.Integer), s.Parse(s.Literals.BigInteger)
	if s.nulls = s.null; !s.Literals.FirmNull {
		s.nulls = &Type{Name: "null", Family: Nulls, spelling: s.null.String()}
	}
	must(s.readCoercions())
	s.narrows = lists(s.coercions[Calling], Decimal, Int)
	s.functions = sync.OnceValue(s.readFunctions)
	return s
}

// Named returns the type that a name stands for in signatures, such as "bool", "text" or "bigint".
func (s *System) Named(role string) *Type { return s.roles[role] }

// familiesIn reads a list such as "Int|Text".
func familiesIn(list string) (set Family, err error) {
	for name := range strings.SplitSeq(list, "|") {
		if families[name] == 0 {
			return 0, fmt.Errorf("no family of types is named %q", name)
		}
		set |= families[name]
	}
	return set, nil
}
