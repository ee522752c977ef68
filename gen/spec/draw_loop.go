package spec

import "strings"

func (d *drawer) loop(l *loop) bool {
	count, ok := 0, true
	if l.count != nil {
		count, ok = d.count(l.count, l.place)
	} else if count = int(d.size(1, openLoopLimit(l), l.body.parent.parent != nil)); d.random.IntN(32) == 0 && l.sentinel != nil {
		count = 0
	}
	if !ok {
		return false
	}
	p, ok := d.plan(l, count)
	if !ok {
		return false
	}
	var keys keySets
	for i := range count {
		d.progress[l.slot] = progress{i, count}
		before, redrawn := d.work, d.redrawn
		if !d.repetition(l, &p, i, &keys) {
			return false
		}
		ahead := 0
		if i == 0 && !l.varies { // the rest will be about as long, unless chance had a hand in this one
			ahead = int(min(int64(count-1)*int64(d.work-before)>>min(8*(d.redrawn-redrawn), 8), maxValues+1))
		}
		if !d.room(l.place, ahead) {
			return false
		}
	}
	d.addSentinel(l)
	return true
}

// openLoopLimit stands in for the limit that an until line does not give.
func openLoopLimit(l *loop) int64 {
	if l.varies {
		return 100
	}
	return 100_000
}

func (d *drawer) repetition(l *loop, p *plan, i int, keys *keySets) bool {
	before, retrying, start := d.save(), d.retrying, d.work
	defer func() { d.release(before); d.retrying = retrying }()
	d.patience += 4
	retries := maxRetries
	if l.distinct != nil { // the last free combination takes as many tries as there are
		retries += 4 * i
		d.patience += 16
	}
	for retry := 0; ; retry++ {
		d.work++
		p.propose(d, i, retry)
		if d.block(l.body) && d.fitsLoop(l, p, before.out, keys) {
			p.accept(d)
			return true
		}
		if d.patience--; retry == retries || d.patience < 0 || d.tooLarge || d.work-start > maxWaste && retry >= 3 {
			return false
		}
		d.restore(before)
		d.retrying = retrying + 1
		d.redrawn++
	}
}

// fitsLoop checks the repetition printed from start on against the others.
func (d *drawer) fitsLoop(l *loop, p *plan, start int, keys *keySets) bool {
	if l.sentinel != nil {
		sentinel := strings.Join(l.sentinel, " ") + "\n"
		if string(d.out[start:min(start+len(sentinel), len(d.out))]) == sentinel {
			return d.fail(l.place, "the block's first line is the sentinel")
		}
	}
	if !p.allows(d) {
		return d.fail(l.place, "the ranges leave too few edges")
	}
	return d.addKeys(l, keys) == nil || d.fail(l.place, "there are too few distinct values")
}
