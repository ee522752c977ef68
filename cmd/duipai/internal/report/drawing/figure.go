// Package drawing lays out charts and counterexamples as paths and labels, for a page to style.
package drawing

import (
	"fmt"
	"math"
	"slices"
)

// Figure is a picture, in pixels.
type Figure struct {
	Caption       string
	Left, Top     int
	Width, Height int // 0 if there is only a caption, which says why
	Paths         []Path
	Labels        []Label
}

// Path is all the strokes and areas of one style. Later ones lie on top.
type Path struct{ Class, Data string }

// Label is a text, which may be a user's.
type Label struct {
	Class, Text string
	X, Y        int
}

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) unit() point           { return p.times(1 / max(p.length(), 1e-9)) }
func (p point) turned() point         { return point{-p.y, p.x} }

// String is a point in a path's data.
func (p point) String() string {
	return fmt.Sprintf("%g %g", math.Round(10*p.x)/10, math.Round(10*p.y)/10)
}

func at(x, y int) point { return point{float64(x), float64(y)} }

func (f *Figure) draw(class, format string, args ...any) {
	i := slices.IndexFunc(f.Paths, func(p Path) bool { return p.Class == class })
	if i < 0 {
		i, f.Paths = len(f.Paths), append(f.Paths, Path{Class: class})
	}
	f.Paths[i].Data += fmt.Sprintf(format, args...)
}

func (f *Figure) line(class string, from, to point) { f.draw(class, "M%vL%v", from, to) }

func (f *Figure) box(class string, corner point, width, height int) {
	f.draw(class, "M%vh%dv%dh%dz", corner, width, height, -width)
}

func (f *Figure) circle(class string, centre point, r int) {
	f.draw(class, "M%[1]va%[2]d %[2]d 0 1 0 %[3]d 0a%[2]d %[2]d 0 1 0 -%[3]d 0", centre.minus(at(r, 0)), r, 2*r)
}

func (f *Figure) label(class string, centre point, text string) {
	if text != "" {
		f.Labels = append(f.Labels, Label{class, text, int(math.Round(centre.x)), int(math.Round(centre.y))})
	}
}

// cover enlarges a figure to hold a disc.
func (f *Figure) cover(centre point, radius float64) {
	reach := int(radius) + margin
	x, y := int(centre.x), int(centre.y)
	if f.Width == 0 {
		f.Left, f.Top = x, y
	}
	right, bottom := max(f.Left+f.Width, x+reach), max(f.Top+f.Height, y+reach)
	f.Left, f.Top = min(f.Left, x-reach), min(f.Top, y-reach)
	f.Width, f.Height = right-f.Left, bottom-f.Top
}

func tooLarge(format string, args ...any) Figure {
	return Figure{Caption: fmt.Sprintf(format, args...) + ": too large to draw"}
}
