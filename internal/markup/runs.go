package markup

import (
	"slices"
	"strings"
	"unicode"
)

// style is one of WhatsApp's formatting marks.
type style string

const (
	bold      style = "*"
	italic    style = "_"
	struck    style = "~"
	code      style = "`"
	codeBlock style = "```"
)

// run is text in one format. Its styles go from the outermost in.
type run struct {
	text   string
	styles []style
}

// runs keep text apart from its marks, so that any part of it can be written with all marks closed.
type runs []run

func (r run) has(s style) bool { return slices.Contains(r.styles, s) }

func (rs runs) plain() string {
	var text strings.Builder
	for _, r := range rs {
		text.WriteString(r.text)
	}
	return text.String()
}

// merged joins neighbours that have the same format.
func (rs runs) merged() runs {
	var merged runs
	for len(rs) > 0 {
		n := 1
		for n < len(rs) && slices.Equal(rs[n].styles, rs[0].styles) {
			n++
		}
		merged = append(merged, run{rs[:n].plain(), rs[0].styles})
		rs = rs[n:]
	}
	return merged
}

// formatted writes the runs with their marks. WhatsApp honours a mark only if it touches its text and
// is closed on the same line.
func (rs runs) formatted() string {
	var w markWriter
	for _, r := range rs {
		if r.has(codeBlock) {
			w.write(string(codeBlock)+"\n"+r.text+"\n"+string(codeBlock), nil)
			continue
		}
		for line := range strings.Lines(r.text) {
			w.write(line, r.styles)
		}
	}
	w.closeDownTo(0)
	return w.text.String()
}

// markWriter writes text with WhatsApp's marks, and remembers which of them are open.
type markWriter struct {
	text strings.Builder
	open []style
	// gap is white space that waits to see which marks close before it.
	gap []byte
}

// write adds at most one line of text in the given styles. Marks that it shares with the text before stay open.
func (w *markWriter) write(text string, styles []style) {
	lead, words, trail := splitSpace(text)
	w.gap = append(w.gap, lead...)
	if words == "" {
		return
	}
	shared := 0
	sameLine := !slices.Contains(w.gap, '\n')
	for sameLine && shared < min(len(w.open), len(styles)) && w.open[shared] == styles[shared] {
		shared++
	}
	w.closeDownTo(shared)
	if w.text.Len() > 0 {
		w.text.Write(w.gap)
	}
	for _, s := range styles[shared:] {
		w.text.WriteString(string(s))
	}
	w.text.WriteString(words)
	w.open = styles
	w.gap = append(w.gap[:0], trail...)
}

// closeDownTo closes the open marks, innermost first, but for the outermost depth of them.
func (w *markWriter) closeDownTo(depth int) {
	for _, s := range slices.Backward(w.open[depth:]) {
		w.text.WriteString(string(s))
	}
}

// splitSpace splits a text into its leading white space, its words and its trailing white space.
func splitSpace(text string) (lead, words, trail string) {
	rest := strings.TrimLeftFunc(text, unicode.IsSpace)
	words = strings.TrimRightFunc(rest, unicode.IsSpace)
	return text[:len(text)-len(rest)], words, rest[len(words):]
}
