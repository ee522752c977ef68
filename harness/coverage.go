package harness

import (
	"slices"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/stats"
)

// Coverage is what a staged run has tried.
type Coverage struct {
	// Samples is how many samples were judged, and Cases how many cases each stage drew.
	Samples int
	Cases   map[string]uint64
	// NotReached names the stages that the problem has and that drew no case.
	NotReached []string
	// Exhausted means that every legal input was tried.
	Exhausted bool
	// Compared has the largest inputs that passed with their answers judged.
	Compared []Reach
	// Alone has the largest sizes that passed at the limits with no answer to judge by.
	// Sanitized is how many of those inputs also ran under the sanitizers.
	Alone     []Size
	Sanitized uint64
	// Slowest is the case on which a candidate took longest, if any was above the small stage.
	Slowest *Timed
}

// Size is the value of one of the problem's names.
type Size struct {
	Name  string
	Value int64
}

// Reach is how far one way of growing got.
type Reach struct {
	Sizes []Size
	// End says what the reference did further up, such as "got slow". It is empty
	// if the sizes are the limits, which AtLimits then says, or if time ran out.
	End      string
	AtLimits bool
}

// Timed is one run of a candidate.
type Timed struct {
	Origin   gen.Case
	Sizes    []Size
	Took     time.Duration
	Memory   int64
	TimedOut bool
}

// coverageRecorder hears the same reports as the schedule does.
type coverageRecorder struct {
	Coverage
	space   *gen.Space
	options *Options
	reaches []*reach
	alone   []int64
	// agreed are some cases on which the candidates' answers were right, the largest last.
	agreed []uint64
}

type reach struct {
	aim   gen.Aim
	sizes []int64
	end   string
}

func (c *coverageRecorder) hear(round *schedule.Round, report *schedule.Report, costs []stats.Cost) {
	if round.Mode == schedule.Sanitized {
		c.Sanitized++
		return
	}
	c.Cases[string(round.Stage)]++
	if round.Stage != schedule.Climb && round.Stage != schedule.Limits {
		return
	}
	origin := c.options.caseAt(report.Index)
	for _, cost := range costs[1:] {
		if report.Passed && (c.Slowest == nil || cost.Time > c.Slowest.Took) {
			c.Slowest = &Timed{Origin: origin, Took: cost.Time, Memory: cost.Memory}
		}
	}
	switch {
	case round.Mode == schedule.Compared && (round.Measure || report.BeyondReach != ""):
		c.hearCompared(origin, report)
	case round.Mode == schedule.Alone && report.Passed && report.Sizes != nil:
		c.alone = greater(c.alone, report.Sizes)
	}
}

func (c *coverageRecorder) hearCompared(origin gen.Case, report *schedule.Report) {
	aim := origin.Aim()
	i := slices.IndexFunc(c.reaches, func(r *reach) bool { return r.aim.Purpose == aim.Purpose && r.aim.Axis == aim.Axis })
	if i < 0 {
		i, c.reaches = len(c.reaches), append(c.reaches, &reach{aim: aim})
	}
	r := c.reaches[i]
	switch {
	case report.BeyondReach != "" && r.end == "":
		r.end = report.BeyondReach
	case report.Passed:
		r.aim, r.sizes = aim, greater(r.sizes, report.Sizes)
		c.agreed = append(c.agreed, report.Index)
		if report.ReferenceTook > schedule.SlowReference {
			r.end = "got slow"
		}
	}
}

// greater takes the larger of each size.
func greater(sizes, others []int64) []int64 {
	if sizes == nil {
		return slices.Clone(others)
	}
	for i, size := range others {
		sizes[i] = max(sizes[i], size)
	}
	return sizes
}

// named leaves out the values, unless they were held down or the problem has no sizes.
func (c *coverageRecorder) named(sizes []int64, withValues bool) (named []Size) {
	withValues = withValues || !slices.ContainsFunc(c.space.Axes, func(a gen.Axis) bool { return !a.IsValue })
	for i, size := range sizes {
		if axis := c.space.Axes[i]; withValues || !axis.IsValue {
			named = append(named, Size{axis.Name, size})
		}
	}
	return named
}

// covers reports whether a reach says all that another does.
func (c *coverageRecorder) covers(r, other *reach) bool {
	freeValues := r.aim.Purpose != gen.SmallValues
	if r.sizes == nil || !freeValues && other.aim.Purpose != gen.SmallValues {
		return false
	}
	for i, size := range other.sizes {
		if size > r.sizes[i] && (!freeValues || !c.space.Axes[i].IsValue) {
			return false
		}
	}
	return true
}

func (c *coverageRecorder) finish() *Coverage {
	var kept []*reach
	for _, r := range c.reaches {
		if r.sizes != nil && !slices.ContainsFunc(kept, func(k *reach) bool { return c.covers(k, r) }) {
			kept = append(slices.DeleteFunc(kept, func(k *reach) bool { return c.covers(r, k) }), r)
		}
	}
	for _, r := range kept {
		atLimits := r.aim.Purpose == gen.AtLimits || r.aim.Level >= schedule.TopLevel(c.space, r.aim.Axis, int64(c.options.MaxSize))
		end := r.end
		if atLimits {
			end = ""
		}
		c.Compared = append(c.Compared, Reach{c.named(r.sizes, r.aim.Purpose == gen.SmallValues), end, atLimits})
	}
	c.Alone = c.named(c.alone, false)
	for _, stage := range []schedule.Stage{schedule.Small, schedule.Climb, schedule.Limits} {
		if c.Cases[string(stage)] == 0 && !c.Exhausted && c.options.Case == nil && (len(c.space.Axes) > 0 || stage == schedule.Small) {
			c.NotReached = append(c.NotReached, string(stage))
		}
	}
	return &c.Coverage
}
