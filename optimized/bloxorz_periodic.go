package optimized

import (
	"strings"
	"sync"
)

const (
	bloxorzPoses  = "UHV"
	bloxorzNear   = 8 // the largest coordinate looked up in the table
	bloxorzMargin = 6 // how far past the table's edges a shortest path may stray
	bloxorzSide   = bloxorzNear + 1 + 2*bloxorzMargin
)

// BloxorzPeriodic returns, in constant time, the fewest moves that leave a
// block upright on (0, 0). The block is upright on (x, y) if pose is 'U', also
// covers (x, y+1) if it is 'H', and also covers (x+1, y) if it is 'V'. Neither
// coordinate is negative.
func BloxorzPeriodic(pose byte, x, y int) int {
	x, movesX := bloxorzApproach(x)
	y, movesY := bloxorzApproach(y)
	near := bloxorzTable()[strings.IndexByte(bloxorzPoses, pose)][x+bloxorzMargin][y+bloxorzMargin]
	return movesX + movesY + int(near)
}

// bloxorzApproach brings one coordinate within the table and counts the moves.
//
// Two tips end over end carry an upright block three cells, and no two moves
// carry it further. A shortest path from far away stands upright somewhere, so
// three more cells cost exactly two more moves. This fails for coordinates
// below 3, where the block may need to back away to line up; the table covers
// those with room to spare.
func bloxorzApproach(coordinate int) (near, moves int) {
	if coordinate <= bloxorzNear {
		return coordinate, 0
	}
	strides := (coordinate - bloxorzNear + 2) / 3
	return coordinate - 3*strides, 2 * strides
}

// bloxorzState is a pose, as an index into bloxorzPoses, and a place or a shift.
type bloxorzState struct{ pose, x, y int }

// bloxorzTips gives, for each pose, the new pose and the shift of its four moves.
var bloxorzTips = [3][4]bloxorzState{
	{{1, 0, 1}, {1, 0, -2}, {2, 1, 0}, {2, -2, 0}},
	{{0, 0, 2}, {0, 0, -1}, {1, 1, 0}, {1, -1, 0}},
	{{0, 2, 0}, {0, -1, 0}, {2, 0, 1}, {2, 0, -1}},
}

// bloxorzTable holds the distances near the goal. Moves are reversible, so it
// is filled by one breadth-first search that starts there.
var bloxorzTable = sync.OnceValue(func() *[3][bloxorzSide][bloxorzSide]uint8 {
	var moves [3][bloxorzSide][bloxorzSide]uint8
	goal := bloxorzState{0, bloxorzMargin, bloxorzMargin}
	for queue := []bloxorzState{goal}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, tip := range bloxorzTips[from.pose] {
			to := bloxorzState{tip.pose, from.x + tip.x, from.y + tip.y}
			if min(to.x, to.y) < 0 || max(to.x, to.y) >= bloxorzSide {
				continue
			}
			if to != goal && moves[to.pose][to.x][to.y] == 0 {
				moves[to.pose][to.x][to.y] = moves[from.pose][from.x][from.y] + 1
				queue = append(queue, to)
			}
		}
	}
	return &moves
})
