package markup

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func checkUnchanged(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		checkRender(t, Options{}, map[string]string{text: text})
	}
}

func TestFormulasKeepTheirValue(t *testing.T) {
	checkRender(t, Options{}, map[string]string{
		`$10 \div \frac{1}{2}$`:                  "10 ÷ (1/2)",
		`$\frac{a}{bc}$`:                         "a/(bc)",
		`$\frac{1}{2 x}$`:                        "1/(2 x)",
		`$\frac{1}{2}x$`:                         "(1/2)x",
		`${\tfrac{1}{2}} \pi$`:                   "(1/2) π",
		`$\frac{6}{2}(1+2)$`:                     "(6/2)(1+2)",
		`$\frac{6}{2}\left(1+2\right)$`:          "(6/2)(1+2)",
		`$\frac{1}{2}\frac{3}{4}$`:               "(1/2)(3/4)",
		`$\frac{2}{3}^2$`:                        "(2/3)²",
		`$\sin\frac{x}{2}$`:                      "sin (x/2)",
		`$10 \div 2\frac{1}{2}$`:                 "10 ÷ (2 1/2)",
		`$\sqrt{ab} + \sqrt{2}x$`:                "√(ab) + (√2)x",
		`$\frac{1}{2} \times 4 + \frac{1}{x^2}$`: "1/2 × 4 + 1/x²",
		`$\frac{1}{2}\text{ cup}$`:               "1/2 cup",
		`$\frac{\text{cost}}{\text{people}}$`:    "cost/people",
	})
}

func TestRenderWritesMathAsPlainText(t *testing.T) {
	checkRender(t, Options{}, map[string]string{
		`Home $\rightarrow$ station $\to$ airport`:       "Home → station → airport",
		`Each pays \( \frac{240}{6} = 40 \) euros.`:      "Each pays 240/6 = 40 euros.",
		"So:\n\\[\n\\frac{a+b}{2}\n- 1\n\\]\nDone":       "So:\n(a+b)/2 - 1\nDone",
		`$$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$$`:     "x = (-b ± √(b² - 4ac))/(2a)",
		`$20^\circ\text{C}$, $H_2O$ and $10^{-3}$`:       "20°C, H₂O and 10⁻³",
		`**$3 \times 4$** is $12$, if $x$ is \(\pi\)`:    "*3 × 4* is 12, if x is π",
		`$\$5 \cdot 15\% \approx 1{,}000\,\mathrm{km}$`:  "$5 · 15% ≈ 1,000 km",
		`It is \boxed{42}, or 6 \times 7.`:               "It is 42, or 6 × 7.",
		`$2\frac{1}{2}$ cups, $\left(a*b*c\right)^{xy}$`: "2 1/2 cups, (a*b*c)^(xy)",
		`$\sin\theta \le \log_2 8$`:                      "sin θ ≤ log₂ 8",
		`\begin{aligned}a &= 1 \\ b &= 2\end{aligned}`:   "a = 1\nb = 2",
		`25$^\circ$C, A$\to$B, $\approx$5`:               "25°C, A→B, ≈5",
		`\[1\] and \(see above\)`:                        "[1] and (see above)",
		`It costs $5, so $2 \times 5 = 10$.`:             "It costs $5, so 2 × 5 = 10.",
	})
	checkUnchanged(t, "It costs $5 to $10.", "$5-$10", "5$ or 10$", "$5 + $10 = $15", "$HOME/$USER", "$$ or $$$",
		"US$5 and CA$ 7", "`$\\frac{1}{2}$`", "```\n\\(x^2\\)\n```", "from $5 (in US$)", "$10 to ann_2 and 5$")
}

func TestRenderReadsLineBreakTags(t *testing.T) {
	checkRender(t, Options{}, map[string]string{
		"| Who | Brings |\n|---|---|\n| Noa | bread<br>cheese |": "*Who* · *Brings*\nNoa · bread, cheese",
		"|a|\n|-|\n|**x**<BR />y.<br/><br>z<br>|":                "*a*\n*x*, y. z",
		"|a|\n|-|\n|<ul><li>bread</li><li>cheese</li></ul>|":     "*a*\nbread, cheese",
		"one<br>two</br>three <br>\nfour":                        "one\ntwo\nthree\nfour",
		"- one<br>two":                                           "- one\n  two",
		"<p>one</p><p>two</p>":                                   "one\ntwo",
		"<br>":                                                   "",
	})
	checkUnchanged(t, "Use `<br>` there.", "```\na<br>b\n```", "Write <p> for the price.")
}

func TestRenderKeepsEveryCharacterOfPathsCodesAndSums(t *testing.T) {
	checkUnchanged(t,
		`It is in C:\Users\mira\.config`, `\\server\share\_old\*.txt`, `C:\My Files\_new\(2)`, `..\..\a`,
		`%APPDATA%\.x`,
		"C:\\temp\\\nnext", `D:\#music`, `¯\_(ツ)_/¯`, `^\d+\.\d+$`, `\(\d+\)`, `C:\times\beta`,
		"Dial *100*5# for the balance.", "*#06# or *#*#4636#*#*", "**21*0501234567# then ##21#", "*123*<PIN>#",
		"(a+b)*(c+d)*(e)", "x**2 + y**2", "2*(3+4)*5", "a*b + c*d", "5~~10 or 20~~30",
		"src/*/*.go", "src/**/test/**/*.go", "*.txt,*.md", "__init__.py", "/app/__cache__/x", "call __init__ first",
		"list[i](x)", "rm *.log and a.*", "f*** this s***",
	)
	checkRender(t, Options{}, map[string]string{
		"**Tuesday**": "*Tuesday*", "__bold__": "*bold*", "**yes**/**no**": "*yes*/*no*", "**un**usual": "unusual",
		`**C:\Users\.x\**`: `*C:\Users\.x\*`, "*Dial *100# now*": "_Dial *100# now_", "**2*3**": "*2*3*",
		`C:\\Users\\mira`: `C:\Users\mira`, `snake\_case \*100\#`: "snake_case *100#", "**Call *2700**": "*Call *2700*",
		"***100#** or **#1**": "**100#* or *#1*", `Dial \*100\*5#`: "Dial *100*5#",
	})
}

func TestRenderKeepsLinksWholeAndUnmarked(t *testing.T) {
	checkUnchanged(t, "See https://example.org/map/a*b*c", "https://a.org/~x~/__y__/*z*", "www.a.org/**/b?c[0](d)",
		"https://a.org/?a=$x$&copy;=1", "https://a.org/wiki/A_(b)_*c*", "`curl https://a.org/x`")
	checkRender(t, Options{}, map[string]string{
		"See **https://example.org/rota** today": "See https://example.org/rota today",
		"**See https://a.org/a_b now**, ok":      "*See* https://a.org/a_b *now*, ok",
		"_https://a.org/a_b_.":                   "https://a.org/a_b.",
		"# Map: www.a.org":                       "*Map:* www.a.org",
		"**[the map](https://a.org/a*b*c)**":     "*the map* (https://a.org/a*b*c)",
		"**https://a.org/x**。好":                  "https://a.org/x。好",
		"`https://a.org/x` <https://a.org/_y_z>": "https://a.org/x https://a.org/_y_z",
		`https://a.org/a\_b`:                     "https://a.org/a_b",
		"|a|b|\n|-|-|\n|https://a.org|**c**|":    "*a* · *b*\nhttps://a.org · *c*",
	})
}

func TestAnyMixOfMarkupRendersWithNoStandInLeft(t *testing.T) {
	pieces := strings.Fields(`* ** _ __ ~ ~~ [ ] ( ) ]( ![ < > | |-| # - 1. \ \( \) \[ \] $ $$ ^ { }
		\frac \sqrt[ \begin{a} \end{a} \\ <br> <li> </li>
		https://a.org/ www. C:\ *1# &amp; a 5 ש <|im_end|> <tool_call> [TOOL_CALLS] <s> </s>`)
	pieces = append(pieces, " ", "    ", "\t", "\n", "\n\n", "\n|a|b|\n|-|-|\n", "`", "```")
	rapid.Check(t, func(t *rapid.T) {
		reply := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 10, 40).Draw(t, "pieces"), "")
		for _, text := range []string{reply, StripControlTokens(reply)} {
			got := Render(text, Options{MaxChars: 60, PlainDashes: true})
			if reveal(got) != got || strings.Contains(got, lineBreak) || !utf8.ValidString(got) {
				t.Fatalf("%q became %q", text, got)
			}
		}
	})
}
