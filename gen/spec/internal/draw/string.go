package draw

import (
	"cmp"
	"slices"

	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// words draws an array of strings.
func (d *drawer) words(f *syntax.Field, count int) bool {
	start, seen := len(d.Out), map[string]bool{}
	var words []string
	for i := range count {
		d.SetIndex(f, i)
		before, retrying := d.Save(), d.retrying
		for retry := 0; ; retry++ {
			if !d.element(f, i, count) {
				return false
			}
			if d.MarkSpan(f, before.Out); !f.Distinct && f.Order == 0 {
				break
			}
			word := string(d.Out[d.Spans[f.Slot][0]:])
			if !f.Distinct || !seen[word] {
				seen[word], words = true, append(words, word)
				break
			}
			if d.Restore(before); retry > 4*maxRetries+min(4*i, 1000) {
				return d.fail(f.Place, f.Name+" has too few distinct values")
			}
			d.retrying = retrying + 1
		}
		d.Release(before)
		d.retrying = retrying
	}
	if f.Order != 0 {
		slices.SortFunc(words, func(a, b string) int { return f.Order * cmp.Compare(a, b) })
		d.Out, d.recheck = d.Out[:start], d.recheck || f.PerElement
		for _, word := range words {
			if word != "" {
				d.AddLiteral(word)
			}
		}
	}
	return true
}

// word draws the letters of a string: from all or part of the alphabet, evenly
// or skewed, and sometimes in runs, with a period or as a palindrome.
func (d *drawer) word(f *syntax.Field, length int64, i, elements int) bool {
	if !d.room(f.Place, int(min(length, syntax.MaxValues+1))) {
		return false
	}
	if length > 0 {
		d.Separate()
	}
	n, all := int(length), len(f.Letters)
	used, first, shape := all, 0, d.random.IntN(16)
	if d.retrying > 0 {
		shape = 15
	} else if few := int(d.style.favourite >> 8 % 8); few > 0 && few < min(all, 5) {
		used, first = max(few, 2), int(d.style.favourite>>12%2*(d.style.favourite>>16%uint64(all)))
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
		case d.style.skewed && d.retrying == 0 && d.random.IntN(4) > 0:
			picks[j] = int64(d.style.favourite % uint64(all))
		default:
			picks[j] = int64((first + d.random.IntN(used)) % all)
		}
		letter := f.Letters[picks[j]]
		if f.Feeds != nil && d.steering() {
			letter = d.countedLetter(f, int(picks[j]), i*n+j, elements*n)
		}
		d.AddLetter(f, letter)
	}
	return true
}

// countedLetter returns the letter that was picked, unless a limited count has other needs.
func (d *drawer) countedLetter(f *syntax.Field, pick, i, places int) rune {
	if wanted, due := d.due(f, i, places); due && f.Position(rune(wanted)) >= 0 {
		return rune(wanted)
	}
	for try := 0; try < len(f.Letters)+2 && d.spent(f, int64(f.Letters[pick])); try++ {
		if pick = (pick + 1) % len(f.Letters); try < 2 {
			pick = d.random.IntN(len(f.Letters))
		}
	}
	return f.Letters[pick]
}
