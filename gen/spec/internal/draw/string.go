package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// words draws an array of strings.
func (d *drawer) words(f *syntax.Field, count int) bool {
	start, seen := len(d.Out), map[string]bool{}
	var words []string
	outer := d.aim.size
	defer func() { d.aim.size = outer }()
	if varies(f) {
		d.aim.size = d.innerSize(f.Block, count)
	}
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
			d.SetIndex(f, i)
		}
		d.Release(before)
		d.retrying = retrying
	}
	if f.Order != 0 {
		slices.SortFunc(words, func(a, b string) int { return f.Order * cmp.Compare(a, b) })
		d.Out, d.recheck = d.Out[:start], d.recheck || f.PerElement || f.IsIndexed()
		for _, word := range words {
			if word != "" {
				d.AddLiteral(word)
			}
		}
	}
	return true
}

// wordShape says how to draw string number i of a field.
func (d *drawer) wordShape(f *syntax.Field, i int) shape.Word {
	all, favourite, r := len(f.Letters), d.style.favourite, d.style.recipe
	w := shape.Word{Alphabet: all, Row: i, Earlier: d.lastWord, Main: int64(favourite % uint64(all))}
	if l := f.Block.NearestLoop(); l != nil && f.Count == nil {
		w.Row = d.progress[l.Slot].done
	} else if f.Count == nil && len(d.lastWord) > 0 {
		w.Row = 1
	}
	used, first := all, 0
	switch {
	case d.retrying > 0:
		w.Any = func() int64 { return int64(d.random.IntN(all)) }
		return w
	case r != nil && r.lastLetter:
		w.Shape, w.Main = r.letters, int64(all-1)
		if f.Letters[w.Main] == '.' {
			w.Main = 0
		}
	case r != nil:
		w.Shape, w.Main = r.letters, int64(max(f.Position('.'), 0)) // in a grid, the dot is the open cell
	case d.style.shaped:
		w.Shape = oneOf(letterShapes, d.roll(f.Slot, shapeRoll))
	default:
		w.Shape = plainLetters[d.random.IntN(len(plainLetters))]
	}
	if few := int(favourite >> 8 % 8); r == nil && few > 0 && few < min(all, 5) {
		used, first = max(few, 2), int(favourite>>12%2*(favourite>>16%uint64(all)))
	}
	main := w.Main
	w.Other = (main + 1) % int64(all)
	if wall := f.Position('#'); wall >= 0 && int64(wall) != main {
		w.Other = int64(wall)
	}
	w.Any = func() int64 {
		if d.style.skewed && d.random.IntN(4) > 0 {
			return main
		}
		return int64((first + d.random.IntN(used)) % all)
	}
	if w.Shape == shape.OneLetter && !d.style.shaped {
		w.Main = w.Any()
	}
	return w
}

// checkedWord draws a string again, with no shape, while it fails a check on its letters.
func (d *drawer) checkedWord(f *syntax.Field, i, elements int) bool {
	const tries = 64
	before, retrying := d.Save(), d.retrying
	defer func() { d.Release(before); d.retrying = retrying }()
	for try := 0; ; try++ {
		length, ok := d.pick(f, i, elements)
		if try > tries/4 { // the length that the case asks for may be what is wrong
			lo, hi, _ := d.Bounds(f)
			length = f.Snap(d.uniform(lo, near(lo, hi, min(max(length-lo, 0)+int64(try/8), math.MaxInt32))), lo)
		}
		if !ok || !d.word(f, length, i, elements) {
			return false
		}
		if ok = d.EndString(f, length); !ok || d.textSuits(f) || try == tries {
			return d.assigned(f, ok)
		}
		d.Restore(before)
		if f.Count != nil {
			d.SetIndex(f, i)
		}
		d.retrying++
	}
}

// word draws the letters of a string.
func (d *drawer) word(f *syntax.Field, length int64, i, elements int) bool {
	if !d.room(f.Place, int(min(length, syntax.MaxValues+1))) {
		return false
	}
	d.BeginString(f, length)
	n := int(length)
	picks := slices.Grow(d.scratch[:0], n)[:n]
	d.scratch = picks
	word := d.wordShape(f, i)
	if literals := d.literals[f.Slot]; d.style.literals && literals != nil && d.retrying == 0 {
		d.fillWithLiterals(picks, literals, word.Any)
	} else {
		word.Fill(d.random, picks)
	}
	if f.Brackets {
		f.Balance(picks)
	} else if f.Pieces != nil {
		d.FitPieces(f, picks, d.uniform)
	}
	// A limited count or symmetry may yet change a letter, and a piece may have no legal length.
	d.recheck = d.recheck || f.Pieces != nil || f.Brackets && f.IsRow
	const longestCopied = 1 << 20
	d.lastWord = append(d.lastWord[:0], picks[:min(n, longestCopied)]...)
	for j := range picks {
		letter := f.Letters[picks[j]]
		if mirrored, ok := d.Mirrored(f, j); ok {
			letter = rune(mirrored)
		} else if f.Feeds != nil && d.steering() && !f.Brackets {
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
