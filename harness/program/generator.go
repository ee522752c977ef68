package program

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const seedMark = "{seed}"

// Generator makes strings by running the program. Each case has a seed below
// 2^31, which is the first argument, or goes wherever the command says {seed}.
func (p *Program) Generator() gopter.Gen {
	return gen.Custom(func(s *gen.Source) string {
		end, err := p.run(s.Context(), call{args: p.seeded(s.Uniform(0, math.MaxInt32))})
		if err == nil && end.Verdict != "" {
			err = p.broke(end, end.Detail)
		}
		if err != nil {
			s.Fail(err)
		}
		return end.Output
	})
}

// Steerable reports whether a generator's randomness is taken over, so that its draws can be minimized.
func (p *Program) Steerable() bool { return false }

// seeded returns the program's arguments for one seed.
func (p *Program) seeded(seed int) []string {
	number, args := strconv.Itoa(seed), slices.Clone(p.command.args)
	if !strings.Contains(strings.Join(args, " "), seedMark) {
		return slices.Insert(args, p.command.ownArgs(), number)
	}
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, seedMark, number)
	}
	return args
}
