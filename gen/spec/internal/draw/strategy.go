package draw

import (
	"fmt"

	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// strategy is one way to attempt a whole input. The sizes that a case asks for may
// be too large to meet a promise by chance, or too small to meet it at all.
type strategy struct {
	attempts     int
	evenValues   bool // half of the values have no bias
	belowLimits  bool // sizes need not be those that the case asks for
	anyMagnitude bool // some values have any number of digits
	smallSizes   bool
	growingSizes bool // sizes may be ever larger, even above Case.MaxSize
}

var (
	asAsked = &strategy{attempts: 1}
	// strategies are tried in this order.
	strategies = []*strategy{
		asAsked,
		{attempts: 3, evenValues: true},
		{attempts: 5, evenValues: true, belowLimits: true},
		{attempts: 15, evenValues: true, belowLimits: true, anyMagnitude: true},
		{attempts: 176, evenValues: true, belowLimits: true, anyMagnitude: true, smallSizes: true},
		{attempts: 2800, evenValues: true, belowLimits: true, anyMagnitude: true, smallSizes: true, growingSizes: true},
	}
)

func (d *drawer) tryStrategies() (string, error) {
	const fewestAttempts = 16
	worst := syntax.Mistake{File: d.spec.Name} // the fault that lies furthest on, since all before it could be met
	d.attempt, d.strategy = 0, asAsked
	for _, next := range strategies {
		if next.belowLimits && !d.strategy.belowLimits { // large attempts alone would use up the budget
			d.Work, d.checkAt = 0, 0
		}
		d.strategy = next
		for end := d.attempt + next.attempts; d.attempt < end && (d.attempt < fewestAttempts || d.Work < 2*maxWaste); d.attempt++ {
			if d.try() {
				return string(d.Out), nil
			}
			for d.tooLarge && d.asked.size > 1 { // an aim is no promise that the spec allows its size
				d.asked.size, d.Work, d.checkAt = min(d.asked.size/2, syntax.MaxValues/2), 0, 0
				if d.try() {
					return string(d.Out), nil
				}
			}
			if d.tooLarge && d.cannotBeSmaller(worst.Line > 0) {
				hint := "lower the limits or the size, or tie them with a line such as require n*m <= 1e6"
				return "", &syntax.Mistake{File: d.spec.Name, Place: d.faultAt, Cause: fmt.Sprintf("this asks for more than %d values in one input", syntax.MaxValues), Hint: hint}
			}
			if !d.tooLarge && d.faultAt.Line >= worst.Line {
				worst.Place, worst.Cause = d.faultAt, "this cannot be met: "+d.fault
			}
		}
	}
	worst.Hint = fmt.Sprintf("%d attempts failed; check the ranges that it depends on, and put a rare condition into the bounds", d.attempt)
	return "", &unmetError{worst}
}

// cannotBeSmaller reports whether an attempt that was too large ends the case: the user
// asked for that size, or smaller sizes have been tried and nothing else went wrong.
func (d *drawer) cannotBeSmaller(otherFaults bool) bool {
	if d.strategy == asAsked && (d.current.Full || d.current.MaxSize > 0) {
		return true
	}
	return (d.strategy.anyMagnitude || d.Work > syntax.MaxValues) && !otherFaults
}

// chooseSizes says how large the sizes of an attempt may be.
func (d *drawer) chooseSizes() {
	d.aim = d.asked
	if d.aim.isSized() && d.strategy.belowLimits {
		d.aim.size = max(d.aim.size>>min(d.attempt-3, 62), 1)
	}
	const attemptsPerDoubling = 200
	switch wasteful := d.strategy.belowLimits && d.Work > maxWaste; {
	case d.strategy.growingSizes && !wasteful:
		d.reach = usualSize << d.random.IntN(d.attempt/attemptsPerDoubling+1)
	case d.strategy.smallSizes || wasteful:
		d.reach = usualSize
	default:
		d.reach = 0
	}
}
