package optimized

const (
	weatherPositions = 9 // of the cloud's top left cell, in row order
	weatherCentre    = 4
	weatherDrought   = 7 // dry days in a row that break the rule
	weatherStates    = weatherPositions * weatherDrought * weatherDrought * weatherDrought * weatherDrought
)

// weatherMoves lists, for each position, those in its row or column. Corners
// come first, since they are the ones that a plan must keep coming back to.
var weatherMoves = [weatherPositions][5]uint8{
	{2, 6, 0, 1, 3}, {0, 2, 1, 4, 7}, {8, 0, 2, 1, 5},
	{0, 6, 3, 4, 5}, {1, 3, 5, 7, 4}, {2, 8, 3, 4, 5},
	{0, 8, 6, 3, 7}, {6, 8, 1, 4, 7}, {6, 2, 8, 5, 7},
}

// weatherCorners are the positions that wet a corner of the map.
var weatherCorners = [4]uint8{0, 2, 6, 8}

// weatherState is where the cloud is and how long each corner has been dry.
//
// The other twelve cells need no count. A corner is wet only when the cloud
// covers its whole quadrant, and the quadrants tile the map, so no cell is dry
// for longer than its corner.
type weatherState struct {
	position uint8
	dry      [4]uint8
}

// weatherFirstDay is the state after day 1, which the cloud spends in the centre.
var weatherFirstDay = weatherState{weatherCentre, [4]uint8{1, 1, 1, 1}}

// weatherWetsMark reports whether the cloud at position covers a marked cell.
func weatherWetsMark(position uint8, marked *[16]bool) bool {
	cell := position/3*4 + position%3
	return marked[cell] || marked[cell+1] || marked[cell+4] || marked[cell+5]
}

// move spends a day at position, and reports whether a plan may go on from
// there for daysLeft more days.
//
// The cloud wets one corner a day at most. So if more than k corners would
// reach a drought within k days, and the plan lasts that long, one of them will.
func (s weatherState) move(position uint8, marked *[16]bool, daysLeft int) (weatherState, bool) {
	if weatherWetsMark(position, marked) {
		return s, false
	}
	s.position = position
	var dueIn [weatherDrought + 1]int8
	for i, corner := range weatherCorners {
		s.dry[i]++
		if position == corner {
			s.dry[i] = 0
		}
		dueIn[weatherDrought-s.dry[i]]++
	}
	due := 0
	for k := range min(len(weatherCorners), daysLeft+1) {
		if due += int(dueIn[k]); due > k {
			return s, false
		}
	}
	return s, true
}

// weatherSet is a set of states, one bit each.
type weatherSet [weatherStates/64 + 1]uint64

// add puts s in the set and reports whether it is new.
func (set *weatherSet) add(s weatherState) bool {
	index := uint(s.position)
	for _, dry := range s.dry {
		index = index*weatherDrought + uint(dry)
	}
	word, bit := &set[index/64], uint64(1)<<(index%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}
