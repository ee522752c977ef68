package spec

import (
	"cmp"
	"slices"
)

// words draws an array of strings.
func (d *drawer) words(f *field, count int) bool {
	start, seen := len(d.out), map[string]bool{}
	var words []string
	for i := range count {
		d.setIndex(f, i)
		before, retrying := d.save(), d.retrying
		for retry := 0; ; retry++ {
			if !d.element(f, i, count) {
				return false
			}
			if d.markSpan(f, before.out); !f.distinct && f.order == 0 {
				break
			}
			word := string(d.out[d.spans[f.slot][0]:])
			if !f.distinct || !seen[word] {
				seen[word], words = true, append(words, word)
				break
			}
			if d.restore(before); retry > 4*maxRetries+min(4*i, 1000) {
				return d.fail(f.place, f.name+" has too few distinct values")
			}
			d.retrying = retrying + 1
		}
		d.release(before)
		d.retrying = retrying
	}
	if f.order != 0 {
		slices.SortFunc(words, func(a, b string) int { return f.order * cmp.Compare(a, b) })
		d.out, d.recheck = d.out[:start], d.recheck || f.perElement
		for _, word := range words {
			if word != "" {
				d.addLiteral(word)
			}
		}
	}
	return true
}

// word draws the letters of a string: from all or part of the alphabet, evenly
// or skewed, and sometimes in runs, with a period or as a palindrome.
func (d *drawer) word(f *field, length int64, i, elements int) bool {
	if !d.room(f.place, int(min(length, maxValues+1))) {
		return false
	}
	if length > 0 {
		d.separate()
	}
	n, all := int(length), len(f.letters)
	used, first, shape := all, 0, d.random.IntN(16)
	if d.retrying > 0 {
		shape = 15
	} else if few := int(d.mood.favourite >> 8 % 8); few > 0 && few < min(all, 5) {
		used, first = max(few, 2), int(d.mood.favourite>>12%2*(d.mood.favourite>>16%uint64(all)))
	}
	period := 1 + d.random.IntN(1+n/2)
	picks := slices.Grow(d.scratch[:0], n)[:n]
	d.scratch = picks
	for j := range picks {
		switch {
		case shape == 0 && j > 0, shape == 1 && j > 0 && d.random.IntN(4) > 0:
			picks[j] = picks[j-1]
		case shape == 2 && j >= period:
			picks[j] = picks[j-period]
		case shape == 3 && 2*j >= n:
			picks[j] = picks[n-1-j]
		case d.mood.skewed && d.retrying == 0 && d.random.IntN(4) > 0:
			picks[j] = int64(d.mood.favourite % uint64(all))
		default:
			picks[j] = int64((first + d.random.IntN(used)) % all)
		}
		letter := f.letters[picks[j]]
		if f.feeds != nil && d.steering() {
			letter = d.countedLetter(f, int(picks[j]), i*n+j, elements*n)
		}
		d.addLetter(f, letter)
	}
	return true
}

// countedLetter returns the letter that was picked, unless a limited count has other needs.
func (d *drawer) countedLetter(f *field, pick, i, places int) rune {
	if wanted, due := d.due(f, i, places); due && f.position(rune(wanted)) >= 0 {
		return rune(wanted)
	}
	for try := 0; try < len(f.letters)+2 && d.spent(f, int64(f.letters[pick])); try++ {
		if pick = (pick + 1) % len(f.letters); try < 2 {
			pick = d.random.IntN(len(f.letters))
		}
	}
	return f.letters[pick]
}
