package program

import (
	"math/rand/v2"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/takeover"
)

// generateNarrowed records a case, steers its draws, and returns what the generator then prints.
// A generator may fail on such draws, and the case is then discarded.
func (p *Program) generateNarrowed(s *gen.Source, seed uint64, wanted *gen.Tape) (text string) {
	random := rand.New(rand.NewPCG(seed, 0))
	var tape gen.Tape
	play := func() {
		var err error
		text, err = p.generate(s.Context(), seed, &tape)
		if err != nil || !p.steering.built {
			s.Discard()
		}
		tape.Editing = true
	}
	play()
	if random.IntN(3) == 0 {
		tape.Draws = takeover.Enlarge(tape.Draws, random)
		play()
	}
	tape.Draws = takeover.Narrow(tape.Draws, random)
	play()
	if wanted != nil {
		wanted.Draws = tape.Draws
	}
	return text
}
