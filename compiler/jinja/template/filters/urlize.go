package filters

import (
	"regexp"
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/jinja/value/pystr"
	"drydock/internal/lazyregexp"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return lazyregexp.New(strings.ReplaceAll(pattern, `\w`, `\pL\pN_`))
}

// What Jinja takes for a link, once the text is escaped.
var (
	webAddress = lazyPattern(`(?i)^(?:` +
		`(?:https?://|www\.)(?:[\w%-]+\.)*(?:[a-z]{2,63}|xn--[\w%]{2,59})` +
		`|(?:[\w%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil)` +
		`|https?://(?:\d{1,3}(?:\.\d{1,3}){3}|\[(?:[\da-f]{0,4}:){2}(?:[\da-f]{0,4}:?){1,6}])` +
		`)(?::\d{1,5})?(?:[/?#].*)?$`)
	mailAddress = lazyPattern(`^.+@[\w][\w.-]*\.[\w]+$`)
	linkScheme  = lazyPattern(`^[\w.+-]{2,}:/{0,2}$`)
	punctuated  = lazyPattern(`^((?:[(<]|&lt;)*)(.*?)((?:[)>.,]|&gt;)*)$`)
)

// A linker turns the addresses in escaped text into links.
type linker struct {
	limit      int    // on the characters that a link shows; negative for none
	attributes string // of links to the web
	schemes    []string
}

func urlize(t value.Thread, v value.Value, args value.Args) (value.Value, error) {
	l, err := bindLinker(args)
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	for word, blank := range pystr.Runs(string(value.Escape(v)), pystr.IsSpace) {
		if !blank {
			parts := punctuated().FindStringSubmatch(word)
			address, tail := reclaimBrackets(parts[2], parts[3])
			word = parts[1] + l.link(address) + tail
		}
		out.WriteString(word)
		if err := value.CheckStringSize(out.Len()); err != nil {
			return nil, err
		}
	}
	return html(t, out.String()), nil
}

func bindLinker(args value.Args) (linker, error) {
	l := linker{limit: -1}
	var nofollow bool
	var target, rel string
	var schemes value.Value
	if err := args.Bind("urlize", "trim_url_limit?", &l.limit, "nofollow?", &nofollow,
		"target?", &target, "rel?", &rel, "extra_schemes?", &schemes); err != nil {
		return l, err
	}
	relations := append(strings.Fields(rel), "noopener")
	if nofollow {
		relations = append(relations, "nofollow")
	}
	slices.Sort(relations)
	l.attributes = htmlAttribute(value.Str("rel"), value.Str(strings.Join(slices.Compact(relations), " ")))
	if target != "" {
		l.attributes += htmlAttribute(value.Str("target"), value.Str(target))
	}
	if !given(schemes) {
		return l, nil
	}
	elements, err := value.Elements(schemes)
	for _, element := range elements {
		scheme := value.ToString(element)
		if l.schemes = append(l.schemes, scheme); !linkScheme().MatchString(scheme) {
			return l, value.Errorf("'%s' is not a valid URI scheme prefix", scheme)
		}
	}
	return l, err
}

// reclaimBrackets moves closing brackets back into an address that opened them.
func reclaimBrackets(address, tail string) (string, string) {
	for _, pair := range [][2]string{{"(", ")"}, {"<", ">"}, {"&lt;", "&gt;"}} {
		opened := strings.Count(address, pair[0])
		if opened <= strings.Count(address, pair[1]) {
			continue
		}
		pieces := strings.SplitAfterN(tail, pair[1], opened+1)
		rest := pieces[len(pieces)-1]
		address, tail = address+strings.TrimSuffix(tail, rest), rest
	}
	return address, tail
}

func (l linker) link(address string) string {
	anchor := func(href, attributes, label string) string {
		return `<a href="` + href + `"` + attributes + ">" + label + "</a>"
	}
	mailbox, hasMailto := strings.CutPrefix(address, "mailto:")
	bareMailbox := !strings.HasPrefix(address, "www.") && !strings.HasPrefix(address, "@") && !strings.Contains(address, ":")
	switch {
	case webAddress().MatchString(address):
		href := address
		if !strings.HasPrefix(href, "http://") && !strings.HasPrefix(href, "https://") {
			href = "https://" + href
		}
		if end := pystr.Offset(address, l.limit); l.limit >= 0 && end < len(address) {
			address = address[:end] + "..."
		}
		return anchor(href, l.attributes, address)
	case (hasMailto || bareMailbox) && mailAddress().MatchString(mailbox):
		return anchor("mailto:"+mailbox, "", mailbox)
	case slices.ContainsFunc(l.schemes, func(scheme string) bool { return address != scheme && strings.HasPrefix(address, scheme) }):
		return anchor(address, l.attributes, address)
	}
	return address
}
