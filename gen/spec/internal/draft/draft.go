// Package draft writes the text of a spec from a problem's statement, its sample inputs, or both.
//
// It first finds a layout of lines and loops: from the statement's format block, or else by a search
// for the simplest one that reads the samples. It then adds facts, from the statement's sentences and
// from patterns in the samples, and keeps those that the samples agree with.
package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits, all stated in docs/drafting.md.
const (
	MaxStatementBytes = 64 << 10
	MaxSampleBytes    = 1 << 20 // in all
	maxSamples        = 100
	maxLineBytes      = 2000 // of a statement
	maxSentences      = 200
	maxFormatLines    = 200
	maxFields         = 200
	maxFacts          = 400
)

// Sample is a legal input, with the name by which to report it.
type Sample struct{ Name, Text string }

// Check returns an error unless a text is a spec that reads every sample.
type Check func(spec string) error

// Draft returns a spec that passes the check.
func Draft(text string, samples []Sample, check Check) (string, error) {
	cursors, err := readSamples(samples)
	if err != nil {
		return "", err
	}
	s, err := readWithinLimits(text)
	if err != nil {
		return "", err
	}
	nodes, notes, err := findLayout(s, cursors)
	if err != nil {
		return "", err
	}
	if len(places(nodes)) > maxFields {
		return "", fmt.Errorf("the input has more than %d named values", maxFields)
	}
	l := newLayout(nodes, cursors)
	if err := check(l.write(nil)); err != nil {
		return "", fmt.Errorf("the spec language cannot say this input: %w", err)
	}
	stated, unread := l.readSentences(s.sentences)
	if len(stated) > maxFacts {
		return "", fmt.Errorf("the statement has more than %d constraints", maxFacts)
	}
	facts := l.agreeing(nil, stated, check)
	if s.flatPowers {
		notes = append(notes, "the statement has no exponents, so numbers such as 109 were read as 10^9")
	}
	for i, sentence := range s.sentences {
		dropped := slices.ContainsFunc(stated, func(f fact) bool { return f.sentence == i && !slices.Contains(facts, f) })
		if dropped {
			notes = append(notes, "left out, at least in part, as it does not fit the samples or the format: "+sentence)
		} else if unread[i] {
			notes = append(notes, "not understood: "+sentence)
		}
	}
	facts = l.agreeing(facts, l.guesses(facts), check)
	spec := l.write(facts) + comments(notes)
	return spec, check(spec)
}

func readSamples(samples []Sample) ([]cursor, error) {
	if len(samples) > maxSamples {
		return nil, fmt.Errorf("there are more than %d samples", maxSamples)
	}
	var cursors []cursor
	size := 0
	for _, sample := range samples {
		size += len(sample.Text)
		if size > MaxSampleBytes {
			return nil, errors.New("the samples are over 1 MiB in all; name smaller ones")
		}
		if !isUTF8(sample.Text) {
			return nil, fmt.Errorf("%s is not UTF-8 text", sample.Name)
		}
		c := newCursor(sample)
		if len(c.rows) == 0 {
			return nil, fmt.Errorf("%s is empty", sample.Name)
		}
		cursors = append(cursors, c)
	}
	return cursors, nil
}

func isUTF8(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

func readWithinLimits(text string) (statement, error) {
	if len(text) > MaxStatementBytes {
		return statement{}, errors.New("the statement is over 64 KiB; keep only its input format and constraints")
	}
	if !isUTF8(text) {
		return statement{}, errors.New("the statement is not UTF-8 text")
	}
	s := readStatement(text)
	lines := slices.Concat(s.blocks...)
	switch {
	case len(s.sentences) > maxSentences || len(lines) > maxFormatLines:
		return s, fmt.Errorf("the statement has more than %d sentences or lines of format; keep only those about the input", maxSentences)
	case slices.ContainsFunc(s.sentences, func(sentence string) bool { return len(sentence) > maxLineBytes }):
		return s, fmt.Errorf("a sentence of the statement is over %d bytes", maxLineBytes)
	case slices.ContainsFunc(lines, func(l formatLine) bool { return len(l) > maxFields }):
		return s, fmt.Errorf("a line of the format has more than %d values", maxFields)
	}
	return s, nil
}

// findLayout prefers the format block, and says so where it had to do without it.
func findLayout(s statement, samples []cursor) (nodes []*node, notes []string, err error) {
	formatErr := errors.New("the statement has no format block")
	names := mentions(s.sentences)
	if len(s.blocks) > 0 {
		nodes, err = fitFormat(s.blocks, samples)
		if err == nil {
			return nodes, nil, nil
		}
		formatErr = fmt.Errorf("the format block was not used: %w", err)
		notes, names = []string{formatErr.Error()}, formatMentions(s.blocks[0])
	}
	if len(samples) == 0 {
		return nil, nil, fmt.Errorf("%w; give a sample input too", formatErr)
	}
	nodes, err = searchLayout(samples, outlineOf(s.sentences))
	if err != nil && notes != nil {
		err = fmt.Errorf("%w; %w", formatErr, err)
	}
	nameFromProse(nodes, samples, names[:min(len(names), maxFields)])
	return nodes, notes, err
}

func (l *layout) readSentences(sentences []string) (facts []fact, unread []bool) {
	for i, sentence := range sentences {
		found, whole := l.readSentence(sentence)
		for _, f := range found {
			f.sentence = i
			facts = append(facts, f)
		}
		unread = append(unread, !whole)
	}
	return facts, unread
}

// agreeing adds to the kept facts as many of the new ones as leave a spec that reads the samples.
// A misread sentence would otherwise cost the whole draft.
func (l *layout) agreeing(kept, proposed []fact, check Check) []fact {
	all := slices.Concat(kept, proposed)
	if len(proposed) == 0 || check(l.write(all)) == nil {
		return all
	}
	if len(proposed) == 1 {
		return kept
	}
	half := len(proposed) / 2
	return l.agreeing(l.agreeing(kept, proposed[:half], check), proposed[half:], check)
}

func comments(notes []string) string {
	var text strings.Builder
	for _, note := range notes {
		printable := strings.Map(func(r rune) rune {
			if unicode.IsPrint(r) {
				return r
			}
			return ' '
		}, note)
		text.WriteString("# " + printable + "\n")
	}
	return text.String()
}
