package input

import (
	"slices"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const weatherMaxDays = 365

// Weather is a series of independent cases. A case holds, for each day and for
// each cell of the 4x4 map in row order, whether the cell must stay dry.
type Weather struct {
	Cases [][][16]bool
}

// ParseWeather reads cases up to a closing 0. Each is a number of days, from 1
// to 365, and then 16 marks, 0 or 1, for every day.
func ParseWeather(text string) (Weather, error) { return parse(text, readWeather) }

func readWeather(words *wordReader) Weather {
	var w Weather
	for {
		count := words.number("the number of days (0 to finish)", 0, weatherMaxDays)
		if count == 0 {
			return w
		}
		days := make([][16]bool, count)
		for i := range 16 * count {
			mark := words.number("a cell's mark", 0, 1)
			days[i/16][i%16] = mark == 1
		}
		w.Cases = append(w.Cases, days)
	}
}

// String returns the input as the contest writes it.
func (w Weather) String() string {
	var text strings.Builder
	for _, days := range w.Cases {
		text.WriteString(strconv.Itoa(len(days)) + "\n")
		for _, marked := range days {
			line := []byte("0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n")
			for cell, mark := range marked {
				if mark {
					line[2*cell] = '1'
				}
			}
			text.Write(line)
		}
	}
	return text.String() + "0\n"
}

// GenWeather generates [Weather] values.
func GenWeather() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Weather {
		cases := 1
		if s.Chance(0.25) {
			cases = s.Limit(3, 8)
		}
		return Weather{gen.List(s, 1, cases, func(int) [][16]bool { return drawWeatherCase(s) })}
	})
}

// drawWeatherCase scatters marks, either anywhere or around a cloud's track.
// Dense marks around a track leave few plans, so the answer hangs on single days.
func drawWeatherCase(s *gen.Source) [][16]bool {
	fewest, most := 1, s.Limit(20, weatherMaxDays)
	if s.Chance(0.75) {
		fewest = min(7, most) // droughts need a week
	}
	tracked := s.Chance(0.6)
	densities := [...]float64{0.13, 0.16, 0.2, 0.1, 0.06, 0.01}
	if tracked {
		densities = [...]float64{0.3, 0.5, 0.9, 0.2, 0.12, 0.05}
	}
	density := densities[s.Weighted(14, 10, 6, 8, 2, 1)]
	clearStart := !s.Chance(0.08)
	strays := s.Chance(0.5)
	track := weatherTrack{row: 1, column: 1, thirst: [][2]int{{0, 0}, {0, 2}, {2, 2}, {2, 0}}}
	if tracked {
		corners := slices.Clone(track.thirst)
		for i, corner := range s.Permutation(len(corners)) {
			track.thirst[i] = corners[corner]
		}
	}
	return gen.List(s, fewest, most, func(day int) (marked [16]bool) {
		for cell := range marked {
			marked[cell] = s.Chance(density)
		}
		if tracked && day > 0 {
			track.move(s, strays && s.Chance(0.25))
		}
		if day == 0 && clearStart || day > 0 && tracked {
			corner := track.row*4 + track.column
			marked[corner], marked[corner+1], marked[corner+4], marked[corner+5] = false, false, false, false
		}
		return marked
	})
}

// weatherTrack is a cloud that tours the corners.
type weatherTrack struct {
	row, column int
	thirst      [][2]int // the corner positions, the longest dry first
}

// move heads for the driest corner, or else strays along the row or the column.
func (t *weatherTrack) move(s *gen.Source, stray bool) {
	goal := t.thirst[0]
	if stray {
		goal = [2]int{s.Uniform(0, 2), s.Uniform(0, 2)}
	}
	if t.column == goal[1] || t.row != goal[0] && s.Chance(0.5) {
		t.row = goal[0]
	} else {
		t.column = goal[1]
	}
	here := [2]int{t.row, t.column}
	if i := slices.Index(t.thirst, here); i >= 0 {
		t.thirst = append(slices.Delete(t.thirst, i, i+1), here)
	}
}
