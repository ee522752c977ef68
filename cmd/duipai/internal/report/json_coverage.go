package report

import "github.com/duipai/duipai/harness"

type jsonCoverage struct {
	Samples    int               `json:"samples"`
	Stages     map[string]uint64 `json:"stages"`
	NotReached []string          `json:"not_reached"`
	Exhausted  bool              `json:"exhausted"`
	Compared   []jsonReach       `json:"compared"`
	Alone      map[string]int64  `json:"alone,omitempty"`
	Sanitized  uint64            `json:"sanitized"`
	Slowest    *jsonTimed        `json:"slowest,omitempty"`
}

type jsonReach struct {
	Sizes    map[string]int64 `json:"sizes"`
	AtLimits bool             `json:"at_limits"`
	End      string           `json:"reference,omitempty"`
}

type jsonTimed struct {
	Case      uint64           `json:"case"`
	Sizes     map[string]int64 `json:"sizes"`
	Seconds   float64          `json:"seconds"`
	PeakBytes int64            `json:"peak_bytes"`
	TimedOut  bool             `json:"timed_out,omitempty"`
}

func coverageJSON(c *harness.Coverage) *jsonCoverage {
	if c == nil {
		return nil
	}
	entry := &jsonCoverage{
		Samples: c.Samples, Stages: c.Cases, NotReached: append([]string{}, c.NotReached...), Exhausted: c.Exhausted,
		Compared: []jsonReach{}, Alone: sizesJSON(c.Alone), Sanitized: c.Sanitized,
	}
	for _, reach := range c.Compared {
		entry.Compared = append(entry.Compared, jsonReach{sizesJSON(reach.Sizes), reach.AtLimits, reach.End})
	}
	if c.Slowest != nil {
		entry.Slowest = new(timedJSON(*c.Slowest))
	}
	return entry
}

func timedJSON(run harness.Timed) jsonTimed {
	return jsonTimed{run.Origin.Index, sizesJSON(run.Sizes), run.Took.Seconds(), run.Memory, run.TimedOut}
}

func sizesJSON(sizes []harness.Size) map[string]int64 {
	byName := map[string]int64{}
	for _, size := range sizes {
		byName[size.Name] = max(byName[size.Name], size.Value)
	}
	return byName
}
