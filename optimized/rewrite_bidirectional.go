package optimized

import (
	"math"
	"strings"
)

const (
	rewriteMaxSteps = 10
	// These bound a search's memory and time. Six rules can put hundreds of
	// millions of strings within five steps of each end.
	rewriteMaxKept  = 1_500_000
	rewriteMaxBuilt = 12_000_000
)

// RewriteBidirectional returns the fewest steps that turn from into to, or -1
// if ten are not enough. A step replaces one occurrence of a rule's first
// string by its second; neither may be empty. It searches breadth first from
// both ends, and gives up, with finished false, if it has to keep over 1.5
// million strings or to try over 12 million.
func RewriteBidirectional(from, to string, rules [][2]string) (steps int, finished bool) {
	return RewriteWithin(from, to, rules, math.MaxInt)
}

// RewriteWithin is [RewriteBidirectional] where no string on the way may be
// longer than maxLength.
func RewriteWithin(from, to string, rules [][2]string, maxLength int) (steps int, finished bool) {
	if from == to {
		return 0, true
	}
	search := rewriteSearch{stepsToBalance: rewriteBalances(rules), maxLength: maxLength}
	gap := rewriteTally(to) - rewriteTally(from)
	near, far := newRewriteSide(from, gap), newRewriteSide(to, gap)
	for _, rule := range rules {
		change := rewriteTally(rule[1]) - rewriteTally(rule[0])
		near.rules = append(near.rules, rewriteRule{rule[0], rule[1], change})
		far.rules = append(far.rules, rewriteRule{rule[1], rule[0], change})
	}
	// Each round adds a step to one side. The sides had no string in common
	// before it, so the first one that they share lies on a shortest way.
	for steps := 1; steps <= rewriteMaxSteps && len(near.frontier) > 0; steps++ {
		if search.grow(near, far, steps == rewriteMaxSteps) {
			return steps, true
		}
		if search.spent() {
			return 0, false
		}
		if len(far.frontier) < len(near.frontier) {
			near, far = far, near
		}
	}
	return -1, true
}

// rewriteRule is a rule as one side applies it. Its change is to the tally when
// it is applied forwards, which is what it takes off the gap on either side.
type rewriteRule struct {
	old, new string
	change   uint64
}

// rewriteEntry is a string on a frontier.
type rewriteEntry struct {
	text     string
	gap      uint64 // the change of tally that the rest of the way must make
	leftmost int    // the least position of a last step that made it
}

// rewriteSide is the search from one end. Its frontier is depth steps away.
type rewriteSide struct {
	rules    []rewriteRule
	seen     map[string]int // each string's number, in order of discovery
	frontier []rewriteEntry
	depth    int
}

func newRewriteSide(end string, gap uint64) *rewriteSide {
	return &rewriteSide{seen: map[string]int{end: 0}, frontier: []rewriteEntry{{end, gap, 0}}}
}

type rewriteSearch struct {
	stepsToBalance map[uint64]int
	maxLength      int
	built, kept    int
	buffer         []byte
}

func (s *rewriteSearch) spent() bool { return s.built > rewriteMaxBuilt || s.kept > rewriteMaxKept }

// grow takes side one step further, and reports whether it meets other.
// The strings of the last round are only looked up, since nothing follows them.
func (s *rewriteSearch) grow(side, other *rewriteSide, last bool) bool {
	frontier := side.frontier
	side.frontier = nil
	side.depth++
	for _, entry := range frontier {
		if s.spent() {
			break
		}
		for _, rule := range side.rules {
			// Wherever a rule is applied, it changes the letter counts alike. If
			// the steps left cannot even put the counts right, the rule is no use.
			needed, possible := s.stepsToBalance[entry.gap-rule.change]
			if !possible || side.depth+needed > rewriteMaxSteps || len(entry.text)+len(rule.new)-len(rule.old) > s.maxLength {
				continue
			}
			if s.apply(rule, entry, side, other, last) {
				return true
			}
		}
	}
	return false
}

// apply tries rule at each occurrence in entry, overlapping ones included, and
// reports whether other has seen one of the results.
//
// A step wholly to the left of the one before could as well have come first, so
// every string has a shortest way with no such step, and they are skipped.
// Reordering changes the lengths on the way, so this holds only with no limit on them.
func (s *rewriteSearch) apply(rule rewriteRule, entry rewriteEntry, side, other *rewriteSide, last bool) bool {
	first := 0
	if s.maxLength == math.MaxInt {
		first = max(0, entry.leftmost-len(rule.old)+1)
	}
	for at := first; ; at++ {
		skip := strings.Index(entry.text[at:], rule.old)
		if skip < 0 {
			return false
		}
		at += skip
		s.built++
		s.buffer = append(s.buffer[:0], entry.text[:at]...)
		s.buffer = append(s.buffer, rule.new...)
		s.buffer = append(s.buffer, entry.text[at+len(rule.old):]...)
		if _, met := other.seen[string(s.buffer)]; met {
			return true
		}
		if !last {
			s.keep(side, entry.gap-rule.change, at)
		}
	}
}

// keep records the string in the buffer, which a step at position at has made.
func (s *rewriteSearch) keep(side *rewriteSide, gap uint64, at int) {
	number, seen := side.seen[string(s.buffer)]
	if !seen {
		text := string(s.buffer)
		number = len(side.seen)
		side.seen[text] = number
		side.frontier = append(side.frontier, rewriteEntry{text, gap, at})
		s.kept++
	} else if i := number - (len(side.seen) - len(side.frontier)); i >= 0 {
		side.frontier[i].leftmost = min(side.frontier[i].leftmost, at)
	}
}

// rewriteTally sums a scrambled weight for each letter, so it depends on the
// letter counts alone. Different counts with one tally would only weaken a cut.
func rewriteTally(text string) uint64 {
	var tally uint64
	for i := range len(text) {
		weight := (uint64(text[i]) + 1) * 0x9e3779b97f4a7c15
		tally += (weight ^ weight>>29) * weight
	}
	return tally
}

// rewriteBalances maps each change of tally that ten steps can make to the
// fewest steps that make it, if every rule could be applied at any time.
// Six rules make at most 8,008 changes.
func rewriteBalances(rules [][2]string) map[uint64]int {
	fewest := map[uint64]int{0: 0}
	changes := make([]uint64, len(rules))
	for i, rule := range rules {
		changes[i] = rewriteTally(rule[1]) - rewriteTally(rule[0])
	}
	for queue := []uint64{0}; len(queue) > 0 && fewest[queue[0]] < rewriteMaxSteps; queue = queue[1:] {
		steps := fewest[queue[0]] + 1
		for _, change := range changes {
			if _, seen := fewest[queue[0]+change]; !seen {
				fewest[queue[0]+change] = steps
				queue = append(queue, queue[0]+change)
			}
		}
	}
	return fewest
}
