package draft

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// commands are the LaTeX commands that matter. Any other keeps its name, and so shows as not understood.
var commands = map[string]string{
	"le": "<=", "leq": "<=", "leqq": "<=", "leqslant": "<=", "ge": ">=", "geq": ">=", "geqq": ">=", "geqslant": ">=",
	"lt": "<", "gt": ">", "ne": "!=", "neq": "!=", "times": "*", "cdot": "*", "sum": "∑", "in": "∈",
	"ldots": "...", "cdots": "...", "dots": "...", "dotsc": "...", "vdots": ":", "ddots": ":",
	"lvert": "|", "rvert": "|", "vert": "|", "mid": "|", "lbrace": "{", "rbrace": "}", "lfloor": "(", "rfloor": ")",
	"left": "", "right": "", "limits": "", "displaystyle": "", "rm": "", "it": "", "quad": " ", "qquad": " ",
}

var symbols = strings.NewReplacer(
	"≤", "<=", "≦", "<=", "⩽", "<=", "≥", ">=", "≧", ">=", "⩾", ">=", "≠", "!=", "×", "*", "·", "*", "⋅", "*", "∙", "*",
	"−", "-", "–", "-", "⋯", "...", "⋮", ":", "・", ".", "Σ", "∑", "∣", "|", "、", ",", "“", `"`, "”", `"`, "‘", "'", "’", "'",
	"$", "", "**", "", "\u200b", "", "\uFEFF", "", "\t", " ", "&lt;", "<", "&gt;", ">",
	`\\`, " ", `\ `, " ", `\,`, " ", `\;`, " ", `\!`, "", `\(`, "", `\)`, "", `\{`, "{", `\}`, "}", `\_`, "", `\%`, "%", `\#`, "#", "{,}", ",",
)

var (
	// A formula copied from a page that KaTeX has rendered has each subscript and exponent on a line of its own.
	brokenSubscript = lazy.Regexp(`(?m) *\n(.{1,24}?) *\n\x{200b}(?: *\n )?`)
	brokenExponent  = lazy.Regexp(`(?m)\b(?:(10) *\n(\d{1,3})|(2) *\n(\d\d)) *$(?:\n )?`)

	superscripts = lazy.Regexp(`[⁰¹²³⁴⁵⁶⁷⁸⁹]+`)
	subscripts   = lazy.Regexp(`[₀-₉ᵢⱼₖₘₙ]+`)
	typewriter   = lazy.Regexp(`\\(?:texttt|mathtt)\s*\{([^{}]*)\}`)
	font         = lazy.Regexp(`\\(?:math[a-z]+|text[a-z]*|operatorname)\s*\{([^{}]*)\}|\{\\(?:rm|it) ([^{}]*)\}`)
	spacing      = lazy.Regexp(`\\[hv]space\{[^{}]*\}`)
	fraction     = lazy.Regexp(`\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}`)
	command      = lazy.Regexp(`\\[A-Za-z]+`)
	sumRange     = lazy.Regexp(`∑\s*_\{[^{}]*\}(?:\^(?:\{[^{}]*\}|\w))?`)
	thousands    = lazy.Regexp(`(?m)(?:^|[^\w,{(])[1-9]\d{0,2}(?:[, ]\d{3})+\b`)
	dots         = lazy.Regexp(`\.(?: ?\.)+`)
	flatPower    = lazy.Regexp(`(?m)((?:<=?|\*|exceed|most|^|\()\s*-?\s*10)([4-9]|1[0-8])\b`)
)

// plain rewrites LaTeX, typographic symbols and full-width forms as ASCII formulas.
func plain(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	text = brokenExponent().ReplaceAllString(brokenSubscript().ReplaceAllString(text, "_{$1}"), "$1$3^{$2$4}")
	text = superscripts().ReplaceAllString(text, "^{$0}")
	text = subscripts().ReplaceAllString(text, "_{$0}")
	text = symbols.Replace(norm.NFKC.String(text))
	text = typewriter().ReplaceAllString(text, "`$1`")
	text = font().ReplaceAllString(text, "$1$2")
	text = spacing().ReplaceAllString(text, " ")
	text = fraction().ReplaceAllString(text, "(($1)/($2))")
	text = command().ReplaceAllStringFunc(text, func(name string) string {
		if meaning, known := commands[name[1:]]; known {
			return meaning
		}
		return " " + name[1:]
	})
	text = sumRange().ReplaceAllString(text, "∑")
	text = thousands().ReplaceAllStringFunc(text, func(grouped string) string {
		first := strings.IndexAny(grouped, "123456789")
		return grouped[:first] + strings.NewReplacer(",", "", " ", "").Replace(grouped[first:])
	})
	return dots().ReplaceAllString(text, "...")
}

// restorePowers reads 109 as 10^9, which is how a rendered page is copied. It leaves alone
// a text that has kept any of its powers.
func restorePowers(text string) (restored string, changed bool) {
	if strings.Contains(text, "^") {
		return text, false
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.Contains(line, "<") || strings.Contains(line, "exceed") {
			lines[i] = flatPower().ReplaceAllString(line, "$1^{$2}")
		}
	}
	restored = strings.Join(lines, "\n")
	return restored, restored != text
}
