package optimized

// WeatherBFS reports whether a 2x2 cloud can be steered over a 4x4 map so that
// it wets no cell on a day when the cell is marked, and leaves none dry for
// seven days in a row. Each day, of at least one, holds its marks in row order.
// It advances all plans together, a day at a time.
func WeatherBFS(days [][16]bool) bool {
	if weatherWetsMark(weatherCentre, &days[0]) {
		return false
	}
	states := []weatherState{weatherFirstDay}
	var next []weatherState
	for day := 1; day < len(days) && len(states) > 0; day++ {
		var seen weatherSet
		for _, state := range states {
			for _, position := range weatherMoves[state.position] {
				if after, ok := state.move(position, &days[day], len(days)-1-day); ok && seen.add(after) {
					next = append(next, after)
				}
			}
		}
		states, next = next, states[:0]
	}
	return len(states) > 0
}
