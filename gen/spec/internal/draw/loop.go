package draw

import (
	"math"
	"strings"

	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func (d *drawer) loop(l *syntax.Loop) bool {
	count, ok := d.repetitions(l)
	if !ok {
		return false
	}
	p, ok := d.plan(l, count)
	if !ok {
		return false
	}
	var keys syntax.KeySets
	d.runs++
	run, outer, inner := d.runs, d.aim.size, d.aim.size
	if l.Varies {
		inner = d.innerSize(l.Body, count)
	}
	defer func() { d.aim.size = outer }()
	for i := range count {
		d.progress[l.Slot] = progress{i, count, run}
		if l.Varies {
			d.test++
			d.aim.size = inner
		}
		if i == 0 && d.style.split == oneLargeManyTiny {
			d.aim.size = outer
		}
		d.BeginRepetition(l, i)
		before, redrawn := d.Work, d.redrawn
		if !d.repetition(l, &p, i, &keys) {
			return false
		}
		ahead := 0
		if i == 0 && !l.Varies && l.Index == nil { // the rest will be about as long, unless chance had a hand in this one
			ahead = int(min(int64(count-1)*int64(d.Work-before)>>min(8*(d.redrawn-redrawn), 8), syntax.MaxValues+1))
		}
		if !d.room(l.Place, ahead) {
			return false
		}
	}
	d.AddSentinel(l)
	return true
}

func (d *drawer) repetitions(l *syntax.Loop) (int, bool) {
	if l.Count != nil {
		return d.count(l.Count, l.Place)
	}
	if l.Sentinel != nil && !l.Bounded && !d.aim.isSized() && d.random.IntN(32) == 0 {
		return 0, true
	}
	lo, hi, ok := d.Bounds(l.Repeats)
	if !ok {
		return 0, d.fail(l.Place, "the range of repetitions is empty")
	}
	count := int(min(d.size(l.Repeats, lo, hi), math.MaxInt))
	return count, d.room(l.Place, count)
}

func (d *drawer) repetition(l *syntax.Loop, p *plan, i int, keys *syntax.KeySets) bool {
	before, retrying, start := d.Save(), d.retrying, d.Work
	defer func() { d.Release(before); d.retrying = retrying }()
	d.patience += 4
	retries := maxRetries
	if l.Distinct != nil { // the last free combination takes as many tries as there are
		retries += 4 * i
		d.patience += 16
	}
	for retry := 0; ; retry++ {
		d.Work++
		p.propose(d, i, retry)
		if d.block(l.Body) && d.fitsLoop(l, p, before.Out, keys) {
			p.accept(d)
			return true
		}
		if d.patience--; retry == retries || d.patience < 0 || d.tooLarge || d.Work-start > maxWaste && retry >= 3 {
			return false
		}
		d.Restore(before)
		d.retrying = retrying + 1
		d.redrawn++
	}
}

// fitsLoop checks the repetition printed from start on against the others.
func (d *drawer) fitsLoop(l *syntax.Loop, p *plan, start int, keys *syntax.KeySets) bool {
	if l.Sentinel != nil {
		sentinel := strings.Join(l.Sentinel, " ") + "\n"
		if string(d.Out[start:min(start+len(sentinel), len(d.Out))]) == sentinel {
			return d.fail(l.Place, "the block's first line is the sentinel")
		}
	}
	if f := l.Symmetric; f != nil && d.RowLength(f) != d.progress[l.Slot].count {
		return d.fail(l.Place, "a symmetric matrix has as many columns as rows")
	}
	if !p.allows(d) {
		return d.fail(l.Place, "the ranges leave too few edges")
	}
	return d.AddKeys(l, keys) == nil || d.fail(l.Place, "there are too few distinct values")
}
