package schedule

import (
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
)

func TestNoSmallValueIsSkippedWhenRunsAreCostly(t *testing.T) {
	var elapsed time.Duration
	s := Staged{
		Budget: Budget{Shards: 1}, Judges: true, Elapsed: func() time.Duration { return elapsed },
		Space: gen.Space{Axes: []gen.Axis{{Name: "n", Most: 1e6, IsValue: true}}},
	}
	tried := map[int64]bool{}
	for round := range s.Rounds {
		if round.Stage == Limits {
			break
		}
		for position := range round.Count {
			elapsed += 20 * time.Millisecond
			index := round.Index(position)
			aim, report := gen.Case{Index: index}.Aim(), Report{Index: index, BeyondReach: "got slow"}
			if aim.Purpose == gen.SmallValues && aim.Size() <= ordinaryLevel {
				tried[aim.Size()], report = true, Report{Index: index, Passed: true}
			}
			if !round.Hear(&report) {
				break
			}
		}
	}
	if len(tried) != ordinaryLevel {
		t.Errorf("before the limits, it tried only %v", tried)
	}
}
