package drawing

import (
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// The frame of every chart.
const (
	chartWidth, chartHeight = 440, 240
	left, right             = 62, chartWidth - 22
	top, bottom             = 12, chartHeight - 44
)

// axis maps values to 0..1, and has round ones to label.
type axis struct {
	lo, hi float64
	log    bool
	ticks  []float64
}

// newAxis fits whole values. It is logarithmic where they span enough for that to help.
func newAxis(values []float64) axis {
	const logFrom, mostTicks = 20, 6
	lo, hi := slices.Min(values), slices.Max(values)
	if lo <= 0 || hi < logFrom*lo {
		return linearAxis(hi)
	}
	a := axis{lo: lo / 1.2, hi: hi * 1.2, log: true}
	for _, multiples := range [][]float64{{1, 2, 5}, {1, 3}, {1}} {
		a.ticks = nil
		for power := 1.0; power <= a.hi; power *= 10 {
			for _, m := range multiples {
				if tick := m * power; a.lo <= tick && tick <= a.hi {
					a.ticks = append(a.ticks, tick)
				}
			}
		}
		if len(a.ticks) <= mostTicks {
			break
		}
	}
	return a
}

func linearAxis(hi float64) (a axis) {
	const mostSteps = 5
	step := 1.0
	for i := 0; step*mostSteps < hi; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	a.hi = step * max(math.Ceil(hi/step), 1)
	for tick := 0.0; tick <= a.hi; tick += step {
		a.ticks = append(a.ticks, tick)
	}
	return a
}

func (a axis) share(value float64) float64 {
	if a.log {
		return math.Log(value/a.lo) / math.Log(a.hi/a.lo)
	}
	return value / a.hi
}

// chart is a figure with two axes.
type chart struct {
	Figure
	x, y axis
}

// newChart draws the axes. The first word of the caption names the upright one.
func newChart(caption, across string, x, y axis, showY func(float64) string) *chart {
	c := &chart{Figure{Caption: caption, Width: chartWidth, Height: chartHeight}, x, y}
	for _, tick := range y.ticks {
		height := c.place(point{x.hi, tick}).y
		c.line("rule", point{left, height}, point{right, height})
		c.label("tick end", point{left - 6, height}, showY(tick))
	}
	for _, tick := range x.ticks {
		offset := c.place(point{tick, y.hi}).x
		c.line("rule", point{offset, top}, point{offset, bottom})
		c.label("tick", point{offset, bottom + 13}, compact(tick))
	}
	c.draw("frame", "M%d %dV%dH%d", left, top, bottom, right)
	if x.log {
		across += " (log scale)"
	}
	if y.log {
		c.Caption = strings.Replace(caption, " ", " (log scale) ", 1)
	}
	c.label("tick", at((left+right)/2, bottom+33), across)
	return c
}

func (c *chart) place(value point) point {
	return point{left + (right-left)*c.x.share(value.x), bottom - (bottom-top)*c.y.share(value.y)}
}

// compact writes 2000 as 2k.
func compact(value float64) string {
	number, prefix := humanize.ComputeSI(value)
	return humanize.FtoaWithDigits(number, 2) + prefix
}
