package draft

import (
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// statement is what a problem's text says about its input.
type statement struct {
	blocks    [][]formatLine // the input's format, then those of its cases or queries
	sentences []string
	// flatPowers means that numbers such as 109 were read as powers of ten.
	flatPowers bool
}

var (
	inputHeading = lazy.Regexp(`(?i)^(input( format| specification)?|输入(格式|描述)?|入力(形式)?)$`)
	limitHeading = lazy.Regexp(`(?i)^(constraints?|limits|制約|数据(范围|规模)\S*|说明/提示|提示|约定)$`)
	otherHeading = lazy.Regexp(`(?i)^(output( format| specification)?|(sample|example)s?( input| output)? ?#?\d*|notes?|problem statement|` +
		`partial scores?|scoring|输出\S*|输入输出样例|(输入)?样例.{0,9}|题目(描述|背景)|出力|[入出]力例 ?\d*|問題文|部分点)$`)
	bullet      = lazy.Regexp(`^\s*(?:[*•]\s+|-\s+)`)
	sentenceEnd = lazy.Regexp(`([^\s.` + "`" + `'"]|\S[` + "`" + `'"])\.\s+|[。;]`)
)

// readStatement keeps the sections on input and constraints. A text with no such heading is kept whole.
func readStatement(text string) statement {
	var s statement
	text, s.flatPowers = restorePowers(plain(text))
	lines := strings.Split(text, "\n")
	// What comes before the first heading is the story, unless that heading is not the input's.
	kept := !slices.ContainsFunc(lines, func(line string) bool { return inputHeading().MatchString(title(line)) })
	blockEnded, inExamples := true, false
	for _, line := range lines {
		line = strings.TrimSpace(line)
		heading := title(line)
		switch {
		case strings.HasPrefix(line, "```"):
		case line == "":
			blockEnded = blockEnded || endsInPlaceholder(s.blocks[len(s.blocks)-1])
		case otherHeading().MatchString(heading):
			kept, inExamples = false, true
		case inputHeading().MatchString(heading):
			kept, blockEnded = !inExamples || len(s.blocks)+len(s.sentences) == 0, true // a sample's input has this heading too
		case limitHeading().MatchString(heading):
			kept, blockEnded = true, true
		case kept:
			blockEnded = s.addLine(line, blockEnded)
		}
	}
	return s
}

func title(line string) string { return strings.Trim(line, "#*:【】[] ") }

// addLine reports whether the line ends a block of format.
func (s *statement) addLine(line string, blockEnded bool) bool {
	// A tag or a line of dots cannot begin the input's format.
	format, ok := readFormatLine(line)
	if ok && (s.blocks != nil || len(format) > 0 && format.tag() == "") {
		if blockEnded {
			s.blocks = append(s.blocks, nil)
		}
		last := &s.blocks[len(s.blocks)-1]
		*last = append(*last, format)
		return false
	}
	for sentence := range strings.SplitSeq(sentenceEnd().ReplaceAllString(bullet().ReplaceAllString(line, ""), "$1\n"), "\n") {
		sentence = strings.TrimSpace(sentence)
		if sentence != "" {
			s.sentences = append(s.sentences, sentence)
		}
	}
	return true
}
