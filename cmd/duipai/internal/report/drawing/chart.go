package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/duipai/duipai/harness"
)

const (
	maxDots   = 250 // of one solver
	maxSeries = 8
	bands     = 12 // of sizes, each with a point of the trend
)

// Series is the class of the solver with an index in the timings; "" if it is not plotted.
func Series(solver int) string {
	if solver >= maxSeries {
		return ""
	}
	return fmt.Sprint("s", solver)
}

// Duration writes a time with three digits.
func Duration(d time.Duration) string {
	if d == 0 {
		return "0"
	}
	value, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", float64(d)), 64)
	for _, unit := range []string{"ns", "µs", "ms"} {
		if value < 1000 {
			return fmt.Sprintf("%.3g %s", value, unit)
		}
		value /= 1000
	}
	return strconv.FormatFloat(value, 'f', -1, 64) + " s"
}

// Times plots each solver's time against the size of the input or, where sizes
// hardly differ, against its rank. It returns nil if there is nothing to compare.
func Times(sizes []int, timings []harness.Timing) *Figure {
	if len(sizes) < 2 {
		return nil
	}
	smallest, largest := slices.Min(sizes), slices.Max(sizes)
	byRank := largest-smallest <= largest/10
	var series [][]point
	var xs, ys []float64
	for _, timing := range timings[:min(len(timings), maxSeries)] {
		points := samples(sizes, timing, byRank)
		for _, p := range points {
			xs, ys = append(xs, p.x), append(ys, p.y)
		}
		series = append(series, points)
	}
	if len(xs) == 0 {
		return nil
	}
	caption, across, x := "Time against input size", "input size in bytes", newAxis(xs)
	if byRank {
		caption, across, x = "Time of the cases in rising order, as inputs hardly differ in size.", "% of cases, quickest first", linearAxis(100)
	}
	c := newChart(caption, across, x, newAxis(ys), func(y float64) string { return Duration(time.Duration(y)) })
	if byRank {
		for i, points := range series {
			c.join("trend "+Series(i), thin(points))
		}
		return &c.Figure
	}
	for i, points := range series {
		for _, p := range thin(points) {
			c.draw("dots "+Series(i), "M%vh0", c.place(p))
		}
	}
	for i, points := range series {
		c.join("trend "+Series(i), c.medians(points))
	}
	c.Caption += ". A dot is a case, and a line joins the medians."
	return &c.Figure
}

// samples returns a solver's points from left to right.
func samples(sizes []int, timing harness.Timing, byRank bool) (points []point) {
	for i, took := range timing.Samples {
		if took > 0 { // or else it did not run, as when a saved answer stood in
			points = append(points, point{float64(sizes[i]), float64(took)})
		}
	}
	if byRank {
		slices.SortFunc(points, byHeight)
		for i := range points {
			points[i].x = 100 * (float64(i) + 0.5) / float64(len(points))
		}
	}
	slices.SortStableFunc(points, byOffset)
	return points
}

func byOffset(a, b point) int { return cmp.Compare(a.x, b.x) }
func byHeight(a, b point) int { return cmp.Compare(a.y, b.y) }

// thin keeps evenly spaced points, and the highest.
func thin(points []point) []point {
	if len(points) <= maxDots {
		return points
	}
	kept := []point{slices.MaxFunc(points, byHeight)}
	for i := range maxDots {
		kept = append(kept, points[i*(len(points)-1)/(maxDots-1)])
	}
	slices.SortStableFunc(kept, byOffset)
	return kept
}

// medians has a point for each band of equal width, merging those with too few points to trust.
func (c *chart) medians(points []point) (medians []point) {
	least := min(1+len(points)/20, 5)
	band := func(p point) float64 { return math.Floor(bands * c.x.share(p.x)) }
	for len(points) > 0 {
		n := 1
		for n < len(points) && (band(points[n]) == band(points[n-1]) || n < least || len(points)-n < least) {
			n++
		}
		heights := slices.SortedFunc(slices.Values(points[:n]), byHeight)
		medians, points = append(medians, point{points[n/2].x, heights[n/2].y}), points[n:]
	}
	return medians
}

func (c *chart) join(class string, points []point) {
	verb := "M"
	for _, p := range points {
		c.draw(class, "%s%v", verb, c.place(p))
		verb = "L"
	}
}

// Steps plots the size of the best input over a minimizer's runs. It returns nil if it made no progress.
func Steps(steps []harness.Step, runs int) *Figure {
	if len(steps) < 2 {
		return nil
	}
	var points []point
	for _, step := range steps {
		points = append(points, at(step.Runs, step.Bytes))
	}
	points = thin(points)
	var sizes []float64
	for _, p := range points {
		sizes = append(sizes, p.y)
	}
	end := points[len(points)-1]
	end.x = max(end.x, float64(runs))
	c := newChart("Size of the best input", "runs of the minimizer", linearAxis(end.x), newAxis(sizes), func(y float64) string { return compact(y) + " B" })
	c.draw("trend s0", "M%v", c.place(points[0]))
	for _, p := range append(points, end) {
		c.draw("trend s0", "H%.1fV%.1f", c.place(p).x, c.place(p).y)
	}
	for _, p := range points {
		c.draw("dots firm s0", "M%vh0", c.place(p))
	}
	c.Caption += ". A dot is a step to a smaller or simpler input."
	return &c.Figure
}
