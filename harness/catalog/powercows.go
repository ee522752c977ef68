package catalog

import (
	"iter"

	"github.com/duipai/duipai/gen/input"
)

const powercowsManual = `Two registers start as x and 1. A step multiplies or divides two register
values, which may be the same one, and stores the result in either register.
Find the fewest steps that put x to the power P in a register.

Input: one integer P, from 1 to 20000.
Output: the number of steps.

P = 1 takes 0 steps. Exponents on the way may be 0 or exceed P, but are never
negative. The naive solver takes P up to 810.
`

// powercowsBeyondReference is true from the first power that takes 13 steps.
func powercowsBeyondReference(p input.PowerCows) bool { return p.Power > 810 }

// powercowsSmaller offers every lower power, least first. The powers on which a
// solver fails are scattered, so halving would miss most of them.
func powercowsSmaller(p input.PowerCows) iter.Seq[input.PowerCows] {
	return func(yield func(input.PowerCows) bool) {
		for power := 1; power < p.Power; power++ {
			if !yield(input.PowerCows{Power: power}) {
				return
			}
		}
	}
}
