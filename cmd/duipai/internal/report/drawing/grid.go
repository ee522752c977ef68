package drawing

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

const (
	maxSide = 32
	cell    = 28
	margin  = 3
	colours = 10 // the page has a class for each, c0 to c9
)

// tile is how one cell looks.
type tile struct{ class, text string }

func colour(i int) string { return fmt.Sprint("c", i%colours) }

// board draws a grid, with cells wide enough for the longest text.
func board(caption string, rows, columns int, tileAt func(row, column int) tile) Figure {
	if max(rows, columns) > maxSide {
		return tooLarge("A grid of %d rows and %d columns", rows, columns)
	}
	width := cell
	for i := range rows * columns {
		width = max(width, 10+8*utf8.RuneCountInString(tileAt(i/columns, i%columns).text))
	}
	f := Figure{Caption: caption, Width: columns*width + 2*margin, Height: rows*cell + 2*margin}
	for i := range rows * columns {
		t, corner := tileAt(i/columns, i%columns), at(margin+i%columns*width, margin+i/columns*cell)
		f.box("cell "+t.class, corner, width, cell)
		f.label("", corner.plus(at(width/2, cell/2)), t.text)
	}
	return f
}

// grid draws cells of unknown meaning. Where there are few values, each has a colour.
func grid(cells [][]string) Figure {
	values := slices.Compact(slices.Sorted(slices.Values(slices.Concat(cells...))))
	values = slices.DeleteFunc(values, func(value string) bool { return value == "." || value == "0" || value == "#" })
	return board(fmt.Sprintf("Grid, %d × %d", len(cells), len(cells[0])), len(cells), len(cells[0]), func(row, column int) tile {
		value := cells[row][column]
		switch i, found := slices.BinarySearch(values, value); {
		case value == "#":
			return tile{"rock", value}
		case found && len(values) <= min(colours, max(3, len(cells)*len(cells[0])/3)):
			return tile{colour(i), short(value)}
		}
		return tile{"", short(value)}
	})
}
