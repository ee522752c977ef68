package program

import (
	"fmt"
	"strings"
	"unicode"
)

// splitWords splits a command line at blanks outside quotes. Shells' splitters
// would eat the backslashes of a Windows path; here a backslash is ordinary,
// except that with escapes set it protects a following blank or quote.
func splitWords(line string, escapes bool) ([]string, error) {
	var words []string
	var word strings.Builder
	var quote byte
	inWord := false
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c == '\\' && escapes && i+1 < len(line) && escapable(line[i+1], quote):
			i++
			word.WriteByte(line[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word.WriteByte(c)
		case c == '"' || c == '\'' && (escapes || !inWord): // C:\Users\O'Neil has no quotation
			quote = c
		case c <= unicode.MaxASCII && unicode.IsSpace(rune(c)):
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
			continue
		case strings.IndexByte("|<>&", c) >= 0, c == ';' && escapes: // on Windows ; joins a class path
			return nil, fmt.Errorf("%q needs a shell, and none is used: input and output are connected for you; "+
				`if you do need one, write sh -c '...' or cmd /c "..."`, string(c))
		default:
			word.WriteByte(c)
		}
		inWord = true
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c quote is not closed", quote)
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, nil
}

func escapable(c, quote byte) bool {
	return quote != '\'' && c == '"' || quote == 0 && (c == ' ' || c == '\'')
}
