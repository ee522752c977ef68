package program

import (
	"fmt"
	"iter"
	"math/big"
	"strings"
	"time"
	"unicode"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/runner"
)

// A checker, validator or interactor is tested with probes: texts that it accepted, spoiled in
// several ways. Any one of them may happen to be right, so a judge is refused only if it rejects none.

const (
	junk = "duipai?probe!"
	// probeTime stops a judge that trusts a spoiled count.
	probeTime = 2 * time.Second
)

var (
	numberPattern = lazy.Regexp(`-?\d+`)
	tokenPattern  = lazy.Regexp(`\S+`)
)

// A probe is a text that is unlikely to be right.
type probe struct {
	text string
	// wellFormed means that only values differ, so a judge must do more than parse it to find fault.
	wellFormed bool
}

// probesOf spoils a text, first in the ways that most judges reject.
func probesOf(text string) iter.Seq[probe] {
	return func(yield func(probe) bool) {
		offer := func(spoiled string, wellFormed bool) bool {
			return spoiled == text || yield(probe{spoiled, wellFormed})
		}
		for _, spoil := range []func(string) string{
			func(text string) string { return withLastNumber(text, "-987654321") },
			func(text string) string { return numberPattern().ReplaceAllString(text, "0") },
			func(text string) string { return withLastNumber(text, "987654321987654321") },
			func(text string) string { return numberPattern().ReplaceAllStringFunc(text, plus(1)) },
			func(text string) string { return numberPattern().ReplaceAllStringFunc(text, plus(-1)) },
			func(text string) string { return afterFirstLine(text, "1") },
		} {
			if !offer(spoil(text), true) {
				return
			}
		}
		for _, spoiled := range []string{"", junk + "\n", tokenPattern().ReplaceAllString(text, junk), text[:len(text)/2], text + text} {
			if !offer(spoiled, false) {
				return
			}
		}
	}
}

func plus(step int64) func(number string) string {
	return func(number string) string {
		const longest = 100 // parsing takes quadratic time
		cut := max(len(number)-longest, 0)
		value, _ := new(big.Int).SetString(number[cut:], 10)
		return number[:cut] + value.Add(value, big.NewInt(step)).String()
	}
}

func withLastNumber(text, number string) string {
	const digits = "0123456789"
	end := strings.LastIndexAny(text, digits) + 1
	if end == 0 {
		return text
	}
	return strings.TrimRight(text[:end], digits+".-") + number + text[end:]
}

// afterFirstLine makes all numbers equal, apart from those of the first line, which are usually counts.
func afterFirstLine(text, number string) string {
	start := strings.IndexByte(text, '\n') + 1
	return text[:start] + numberPattern().ReplaceAllString(text[start:], number)
}

// A reaction is what a judge did with a text. If it neither accepted nor rejected, it broke.
type reaction struct {
	accepted, rejected bool
	printed            string
	record             string // a testlib interactor's output file
}

func reactionTo(end runner.Ending, complaint string, broke error) reaction {
	return reaction{accepted: broke == nil && complaint == "", rejected: broke == nil && complaint != "", printed: end.Output + end.Stderr}
}

// wording leaves out the numbers, which a judge may merely be quoting.
func (r reaction) wording() string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) {
			return c
		}
		return -1
	}, r.printed)
}

// evidence sums up a judge's reactions to probes.
type evidence struct {
	wellFormed, malformed reactions
	acceptedJunk          bool
	prints                bool // when it accepts
}

type reactions struct {
	accepted, rejected, broke bool
	// toldApart means that it accepted a probe, but in other words than the real text.
	toldApart bool
}

// gather tries a judge on a real text's probes, until one shows that it is sound.
func (e *evidence) gather(text string, probes iter.Seq[probe], try func(text string) (reaction, error)) error {
	usual, err := try(text)
	if err != nil {
		return err
	}
	e.prints = e.prints || usual.accepted && strings.TrimSpace(usual.printed) != ""
	e.wellFormed.rejected = e.wellFormed.rejected || usual.rejected
	for p := range probes {
		if e.settled() {
			break
		}
		got, err := try(p.text)
		if err != nil {
			return err
		}
		seen := &e.malformed
		if p.wellFormed {
			seen = &e.wellFormed
		}
		switch {
		case got.rejected:
			seen.rejected = true
		case got.accepted:
			seen.accepted = true
			seen.toldApart = seen.toldApart || usual.accepted && got.wording() != usual.wording()
			e.acceptedJunk = e.acceptedJunk || strings.Contains(p.text, junk)
		default:
			seen.broke = true
		}
	}
	return nil
}

// settled means that no further probe can count against the judge.
func (e *evidence) settled() bool { return e.wellFormed.rejected }

// printsItsVerdict means that the judge notices what is wrong, and accepts it all the same.
func (e *evidence) printsItsVerdict() bool {
	return !e.settled() && (e.wellFormed.toldApart || e.malformed.toldApart && !e.malformed.rejected)
}

func (e *evidence) judges() bool {
	switch {
	case e.printsItsVerdict():
		return false
	case e.wellFormed.rejected, e.malformed.rejected:
		return true
	case !e.wellFormed.accepted && !e.malformed.accepted:
		return true
	}
	// A judge made of assertions lets nothing wrong pass either: it breaks on wrong values, and is otherwise silent.
	return e.wellFormed.broke && !e.acceptedJunk && !e.prints
}

// judgesNothing is the error for a judge that accepts what cannot be right.
func (p *Program) judgesNothing(protocol Protocol) error {
	what, convention := "outputs", "a testlib %s exits with 0 to accept and 1 to reject"
	if p.source.Role == Validator {
		what, convention = "inputs", "a testlib %s exits with 0 to accept and 3 to reject"
	}
	if protocol == Kattis {
		convention = "a Kattis %s exits with 42 to accept and 43 to reject"
	}
	return fmt.Errorf("%s judges nothing: it accepts %s that were spoiled on purpose. Only its exit status counts, not what it prints or writes: %s",
		p.title(), what, fmt.Sprintf(convention, p.source.Role))
}
