package reference

// weatherState is the cloud's top left cell and, for each cell of the map, the
// days since it was last wet.
type weatherState struct {
	row, column int8
	dry         [16]int8
}

// Weather reports whether a 2x2 cloud can be steered over a 4x4 map so that it
// wets no cell on a day when the cell is marked, and leaves none dry for seven
// days in a row. Each day holds its marks in row order. It keeps, day by day,
// every state that some plan reaches.
func Weather(days [][16]bool) bool {
	states := map[weatherState]bool{{row: 1, column: 1}: true}
	for day, marked := range days {
		next := map[weatherState]bool{}
		for state := range states {
			for row := range int8(3) {
				for column := range int8(3) {
					allowed := row == state.row || column == state.column
					if day == 0 {
						allowed = row == 1 && column == 1
					}
					if !allowed {
						continue
					}
					if after, ok := weatherRain(state, row, column, marked); ok {
						next[after] = true
					}
				}
			}
		}
		states = next
	}
	return len(states) > 0
}

// weatherRain lets a day pass with the cloud at row and column, and reports
// whether both rules hold.
func weatherRain(state weatherState, row, column int8, marked [16]bool) (weatherState, bool) {
	state.row, state.column = row, column
	for cell := range int8(16) {
		wet := (cell/4 == row || cell/4 == row+1) && (cell%4 == column || cell%4 == column+1)
		if wet {
			state.dry[cell] = 0
		} else {
			state.dry[cell]++
		}
		if wet && marked[cell] || state.dry[cell] == 7 {
			return state, false
		}
	}
	return state, true
}
