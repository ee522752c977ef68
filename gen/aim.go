package gen

import (
	"cmp"
	"math"
)

// Purpose is what a case is drawn for. A generator that ignores it still works, since
// the sizes of a [Source] follow it.
type Purpose uint64

// The purposes.
const (
	Ordinary    Purpose = iota // sizes ramp up with the index
	Sized                      // sizes are at or near [Aim.Size]
	SmallValues                // as Sized, but the values that are not sizes are at most as large too
	AtLimits                   // sizes are on or near the problem's limits
	Listed                     // the Nth of all the legal inputs, where [Space.Count] is known
	NearSample                 // a small edit of a known input
	Narrowed                   // a generator program's draws are steered to narrow or repeated values
)

// Aim is what a case's index asks for. Two cases that differ only in Level have the same shape.
type Aim struct {
	Purpose Purpose
	// Axis is 0 if all sizes grow together. Otherwise only Space.Axes[Axis-1] does, and the rest stay small.
	Axis int
	// Level gives the size, as [Aim.Size] says.
	Level int
	Nth   uint64
}

// In decimal, an index is the purpose, two digits of the axis, three of the level, and ten of Nth.
const (
	levelUnit   = 1e10
	axisUnit    = 1000 * levelUnit
	purposeUnit = 100 * axisUnit
)

// Aim decodes the case's index.
func (c Case) Aim() Aim {
	purpose := Purpose(c.Index / purposeUnit)
	if purpose == Ordinary || purpose > Narrowed {
		return Aim{Nth: c.Index}
	}
	return Aim{purpose, int(c.Index % purposeUnit / axisUnit), int(c.Index % axisUnit / levelUnit), c.Index % levelUnit}
}

// withAimApplied says a case's aim in the terms that every generator obeys.
func (c Case) withAimApplied() Case {
	switch aim := c.Aim(); aim.Purpose {
	case Sized, SmallValues:
		size := int(min(aim.Size(), math.MaxInt32))
		c.MaxSize, c.Full = min(cmp.Or(c.MaxSize, size), size), true
	case AtLimits:
		c.Full = true
	}
	return c
}

// Index is that of the cases with this aim.
func (a Aim) Index() uint64 {
	return uint64(a.Purpose)*purposeUnit + uint64(a.Axis)*axisUnit + uint64(a.Level)*levelUnit + a.Nth
}

// Size equals the level up to 32. From there it doubles every four levels, up to the largest int64.
func (a Aim) Size() int64 {
	const linear, perDoubling = 32, 4
	if a.Level <= linear {
		return int64(a.Level)
	}
	size := linear * math.Pow(2, float64(a.Level-linear)/perDoubling)
	if size >= math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(math.Round(size))
}

// Space describes the legal inputs of a problem to a campaign, which can then climb to their limits.
type Space struct {
	// Axes are the sizes, and then the values that may slow a reference as a size would.
	Axes []Axis
	// Count is how many legal inputs there are, if they are few enough to be [Listed]; otherwise 0.
	Count uint64
	// WorstCases is how many cases [AtLimits] go through the known worst cases, likeliest first.
	WorstCases int
	// Samples is how many known inputs can be edited by cases [NearSample].
	Samples int
	// Narrows means that a generator program's draws can be [Narrowed].
	Narrows bool
	// Measure, if set, returns the largest value that each axis has in a legal input.
	Measure func(input string) []int64
}

// Axis is one size of a problem, under the problem's own name for it.
type Axis struct {
	Name string
	Most int64
	// IsValue means that it counts nothing. It is drawn from its whole range, unless
	// the purpose is [SmallValues] or the case's [Aim.Axis] names it.
	IsValue bool
}
