package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
)

// maxFormulaDepth bounds the nesting of a formula's groups and commands. What lies deeper stays as it was written.
const maxFormulaDepth = 16

var (
	commandName = lazyregexp.New(`^(?:[A-Za-z]+|(?s:.))`)
	// singleFactor matches what needs no brackets below a fraction's bar or under a root.
	singleFactor = lazyregexp.New(`^(?:√?[$€£]?[\d.,]+%?|√?\pL\pM*\p{No}*|\([^()]*\)\p{No}*)$`)
	// writtenWord matches an argument that is one word of text, whose letters are no product.
	writtenWord = lazyregexp.New(`^ *\{\\(?:text\w*|mathrm)\{\pL+\}\}`)
	// singleTerm matches what needs no brackets above a fraction's bar.
	singleTerm = lazyregexp.New(`^(?:√?[$€£]?[\d.,]+(?: \pL+|%)?|√?\pL+\p{No}*|\([^()]*\)\p{No}*)$`)
)

// plainMath writes a LaTeX formula as plain text, with lineBreak between its rows.
func plainMath(formula string) string {
	reader := latexReader{rest: formula}
	var text strings.Builder
	for reader.rest != "" {
		text.WriteString(reader.group())
	}
	var rows []string
	for row := range strings.SplitSeq(text.String(), lineBreak) {
		if words := strings.Fields(row); len(words) > 0 {
			rows = append(rows, strings.Join(words, " "))
		}
	}
	return strings.Join(rows, lineBreak)
}

// latexReader reads a formula from its start. Each method returns what it has read as plain text.
type latexReader struct {
	rest  string
	depth int
}

// group reads up to a closing brace, or to the end.
func (r *latexReader) group() string {
	var pieces []formulaPiece
	for r.rest != "" && !r.take("}") {
		kind := kindOfPiece(r.rest)
		if text := r.item(); text != "" {
			pieces = append(pieces, formulaPiece{text: text, kind: kind})
		}
	}
	return joinPieces(pieces)
}

func (r *latexReader) take(prefix string) bool {
	var found bool
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// item reads a character, a group, a script or a command with its arguments.
func (r *latexReader) item() string {
	_, size := utf8.DecodeRuneInString(r.rest)
	character := r.rest[:size]
	r.rest = r.rest[size:]
	if r.depth >= maxFormulaDepth {
		return character
	}
	r.depth++
	defer func() { r.depth-- }()
	switch character {
	case "{":
		return r.group()
	case "^":
		return smallScript("^", r.argument(), "0123456789+-n∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ°")
	case "_":
		return smallScript("_", r.argument(), "0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")
	case "&", "~":
		return " "
	case `\`:
		return r.command()
	}
	return character
}

func (r *latexReader) argument() string {
	r.rest = strings.TrimLeft(r.rest, " ")
	return r.item()
}

// command reads what follows a backslash, such as "frac{1}{2}" or "times".
func (r *latexReader) command() string {
	name := commandName.FindString(r.rest)
	r.take(name)
	switch name {
	case `\`:
		return lineBreak
	case ",", ";", ":", "quad", "qquad":
		return " "
	case "!", "displaystyle", "textstyle", "limits", "hline", "big", "Big", "bigl", "bigr", "Bigl", "Bigr":
		return ""
	case "left", "right":
		r.take(".")
		return ""
	case "begin", "end", "color", "hspace", "label":
		if r.argument() == "array" && name == "begin" {
			r.argument()
		}
		return ""
	case "sqrt":
		return r.root()
	case "bar", "overline":
		return r.argument() + "\u0305"
	case "hat", "widehat":
		return r.argument() + "\u0302"
	case "vec":
		return r.argument() + "\u20D7"
	case "binom":
		total := r.argument()
		chosen := r.argument()
		return "C(" + total + ", " + chosen + ")"
	}
	switch argumentCount(name) {
	case 1:
		return r.argument()
	case 2:
		above := bracketedUnless(singleTerm, r.argument())
		return above + "/" + r.factor()
	}
	if symbol := mathSymbol(name); symbol != "" {
		return symbol
	}
	// What is left is an escaped character, or a function such as \sin, which reads well as its name.
	if len(name) > 1 && (strings.HasPrefix(r.rest, `\`) || strings.HasPrefix(r.rest, "{")) {
		return name + " "
	}
	return name
}

// root reads the arguments of \sqrt, as in "[3]{x}".
func (r *latexReader) root() string {
	degree := ""
	if r.take("[") {
		degree, r.rest, _ = strings.Cut(r.rest, "]")
		degree = smallScript("", degree, "0123456789n", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ")
	}
	return degree + "√" + r.factor()
}

// factor reads an argument that has to stay together after a slash or a root's sign.
func (r *latexReader) factor() string {
	if writtenWord.MatchString(r.rest) {
		return r.argument()
	}
	return bracketedUnless(singleFactor, r.argument())
}

// bracketedUnless puts text in brackets, unless the pattern shows that it needs none.
func bracketedUnless(plain *lazyregexp.Regexp, text string) string {
	text = strings.TrimSpace(text)
	if plain.MatchString(text) {
		return text
	}
	return "(" + text + ")"
}

// smallScript writes a superscript or a subscript. plain and small list the same characters in both sizes. A text with
// any other character is written after mark instead, as in "x^(a+b)".
func smallScript(mark, text, plain, small string) string {
	var written []rune
	for _, r := range text {
		index := slices.Index([]rune(plain), r)
		switch {
		case index >= 0:
			written = append(written, []rune(small)[index])
		case utf8.RuneCountInString(text) == 1:
			return mark + text
		default:
			return mark + "(" + text + ")"
		}
	}
	return string(written)
}

// argumentCount is 2 for a fraction, 1 for a root or a command that only changes how its argument looks, or else 0.
func argumentCount(name string) int {
	switch name {
	case "frac", "dfrac", "tfrac", "cfrac":
		return 2
	case "sqrt", "text", "textbf", "textit", "textrm", "texttt", "emph", "mbox", "mathrm", "mathbf", "mathit", "mathbb",
		"mathcal", "mathsf", "boldsymbol", "operatorname", "boxed", "underline", "ce":
		return 1
	}
	return 0
}

// mathSymbol returns the character that a command stands for, or "".
func mathSymbol(name string) string {
	const symbols = " rightarrow→ to→ longrightarrow→ leftarrow← gets← longleftarrow← leftrightarrow↔ Rightarrow⇒" +
		" Longrightarrow⇒ implies⇒ Leftarrow⇐ Leftrightarrow⇔ iff⇔ uparrow↑ downarrow↓ mapsto↦ rightleftharpoons⇌" +
		" times× div÷ cdot· pm± mp∓ ast* star⋆ bullet• circ∘ degree° approx≈ sim~ simeq≃ cong≅ equiv≡ propto∝" +
		" ne≠ neq≠ le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ lt< gt> ll≪ gg≫ infty∞ sum∑ prod∏ int∫ partial∂ nabla∇" +
		" in∈ notin∉ subset⊂ subseteq⊆ supset⊃ cup∪ cap∩ emptyset∅ forall∀ exists∃ neg¬ land∧ wedge∧ lor∨ vee∨" +
		" therefore∴ because∵ angle∠ triangle△ perp⊥ parallel∥ mid| vert| lvert| rvert| prime′ checkmark✓" +
		" dots… ldots… cdots… langle⟨ rangle⟩ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ euro€ pounds£ hbarℏ ellℓ" +
		" alphaα betaβ gammaγ deltaδ epsilonε varepsilonε zetaζ etaη thetaθ iotaι kappaκ lambdaλ muμ nuν xiξ piπ" +
		" rhoρ sigmaσ tauτ upsilonυ phiφ varphiφ chiχ psiψ omegaω" +
		" GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ PhiΦ PsiΨ OmegaΩ"
	for entry := range strings.FieldsSeq(symbols) {
		_, size := utf8.DecodeLastRuneInString(entry)
		if entry[:len(entry)-size] == name {
			return entry[len(name):]
		}
	}
	return ""
}
