package input

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const powercowsMaxPower = 20000

// PowerCows is the power of x to compute.
type PowerCows struct {
	Power int
}

// ParsePowerCows reads one integer from 1 to 20000.
func ParsePowerCows(text string) (PowerCows, error) {
	words := wordReader{rest: text}
	power, err := words.number("the power", 1, powercowsMaxPower)
	if err != nil {
		return PowerCows{}, err
	}
	return PowerCows{power}, words.end()
}

// wordReader splits text at white space, and knows where its last word began.
type wordReader struct {
	rest         string
	line, column int // counted from 0
	width        int // of the last word
}

// next returns the next word, or "" at the end.
func (r *wordReader) next() string {
	const space = " \t\r\n"
	r.column += r.width
	for ; r.rest != "" && strings.IndexByte(space, r.rest[0]) >= 0; r.rest = r.rest[1:] {
		if r.column++; r.rest[0] == '\n' {
			r.line, r.column = r.line+1, 0
		}
	}
	if r.width = strings.IndexAny(r.rest, space); r.width < 0 {
		r.width = len(r.rest)
	}
	word := r.rest[:r.width]
	r.rest = r.rest[r.width:]
	return word
}

func (r *wordReader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d, column %d: %s", r.line+1, r.column+1, fmt.Sprintf(format, args...))
}

func (r *wordReader) number(what string, lo, hi int) (int, error) {
	word := r.next()
	if word == "" {
		return 0, r.errorf("the input ends before %s", what)
	}
	value, err := strconv.Atoi(word)
	if err != nil || value < lo || value > hi {
		return 0, r.errorf("%s must be an integer from %d to %d, not %.24q", what, lo, hi, word)
	}
	return value, nil
}

func (r *wordReader) end() error {
	if word := r.next(); word != "" {
		return r.errorf("unexpected %.24q after the end of the input", word)
	}
	return nil
}

// String returns the input as the contest writes it.
func (p PowerCows) String() string { return strconv.Itoa(p.Power) + "\n" }

// GenPowerCows generates [PowerCows] values.
func GenPowerCows() gopter.Gen {
	return gen.Custom(func(s *gen.Source) PowerCows {
		// The naive solver's work grows faster than the power, so high ones are rare.
		most := s.Limit(810, powercowsMaxPower)
		ceilings := [...]int{most / 8, most * 2 / 5, most}
		ceiling := max(1, ceilings[s.Weighted(65, 30, 5)])
		if s.Chance(0.1) {
			return PowerCows{s.Int(1, ceiling)}
		}
		return PowerCows{s.Uniform(1, ceiling)}
	})
}
