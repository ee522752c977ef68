package optimized

// WeatherDFS returns the same answer as [WeatherBFS]. It follows one plan at a
// time, and stops at the first that lasts.
func WeatherDFS(days [][16]bool) bool {
	return !weatherWetsMark(weatherCentre, &days[0]) &&
		weatherLasts(weatherFirstDay, days[1:], make([]*weatherSet, len(days)-1))
}

// weatherLasts reports whether a plan leads from state through all of days.
// For each of them, visited holds the states that it has ended in so far.
//
// What can follow a state does not depend on how it was reached, and a success
// ends the search, so a state that comes up again on the same day has failed.
func weatherLasts(state weatherState, days [][16]bool, visited []*weatherSet) bool {
	if len(days) == 0 {
		return true
	}
	if visited[0] == nil {
		visited[0] = new(weatherSet)
	}
	for _, position := range weatherMoves[state.position] {
		after, ok := state.move(position, &days[0], len(days)-1)
		if ok && visited[0].add(after) && weatherLasts(after, days[1:], visited[1:]) {
			return true
		}
	}
	return false
}
