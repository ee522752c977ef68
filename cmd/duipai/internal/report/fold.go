package report

import (
	"fmt"
	"slices"
	"strings"
)

// Shorter runs than these are as quick to read as they are.
const (
	foldedTokens  = 12
	foldedLetters = 40
	foldedLines   = 10
	longestBlock  = 4 // of lines that repeat together
)

// Fold shortens a text for the eye, by writing each long run of one line, token or letter once, with its count.
func Fold(text string) string {
	all := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	var folded []string
	for len(all) > 0 {
		width, times := repeatedBlock(all)
		for _, line := range all[:width] {
			folded = append(folded, foldLine(line))
		}
		switch {
		case times == 1:
		case width == 1:
			folded[len(folded)-1] += fmt.Sprintf("   (this line ×%d)", times)
		default:
			folded = append(folded, fmt.Sprintf("(these %d lines ×%d)", width, times))
		}
		all = all[width*times:]
	}
	if joined := strings.Join(folded, "\n"); joined != strings.TrimSuffix(text, "\n") {
		return joined + "\n"
	}
	return text
}

// repeatedBlock finds the fewest first lines that repeat often enough to fold, or else is one line, once.
func repeatedBlock(all []string) (width, times int) {
	for width := 1; width <= min(longestBlock, len(all)); width++ {
		if times := runLength(all, width); times >= foldedLines {
			return width, times
		}
	}
	return 1, 1
}

// runLength counts how often the first few items come in a row.
func runLength[T comparable](items []T, width int) int {
	times := 1
	for len(items) >= (times+1)*width && slices.Equal(items[:width], items[times*width:][:width]) {
		times++
	}
	return times
}

func foldLine(line string) string {
	if len(line) < 2*foldedTokens-1 {
		return line
	}
	var folded []string
	for tokens := strings.Split(line, " "); len(tokens) > 0; {
		token, times := foldLetters(tokens[0]), runLength(tokens, 1)
		if times >= foldedTokens && token != "" {
			folded = append(folded, fmt.Sprintf("%s ×%d", token, times))
		} else {
			folded = append(folded, slices.Repeat([]string{token}, times)...)
		}
		tokens = tokens[times:]
	}
	return strings.Join(folded, " ")
}

func foldLetters(token string) string {
	if len(token) < foldedLetters {
		return token
	}
	var folded strings.Builder
	for letters := []byte(token); len(letters) > 0; {
		times := runLength(letters, 1)
		if times >= foldedLetters {
			fmt.Fprintf(&folded, "(%s×%d)", letters[:1], times)
		} else {
			folded.Write(letters[:times])
		}
		letters = letters[times:]
	}
	return folded.String()
}
