package input

import (
	"strconv"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const powercowsMaxPower = 20000

// PowerCows is the power of x to compute.
type PowerCows struct {
	Power int
}

// ParsePowerCows reads one integer from 1 to 20000.
func ParsePowerCows(text string) (PowerCows, error) { return parse(text, readPowerCows) }

func readPowerCows(words *wordReader) PowerCows {
	return PowerCows{words.number("the power", 1, powercowsMaxPower)}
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
