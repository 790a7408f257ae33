package markup

import "beckon/internal/lazyregexp"

// verbatim matches code, in WhatsApp's two forms, and links. A block that is never closed runs to the end.
var verbatim = lazyregexp.New("(?s:```.*?(?:```|$))|`[^`\n]+`|" + link.String())

// VerbatimSpans returns the start and end of each link and each piece of code in a rendered text.
func VerbatimSpans(text string) [][]int { return verbatim.FindAllStringIndex(text, -1) }
