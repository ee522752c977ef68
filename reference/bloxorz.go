package reference

import "sync"

const (
	bloxorzSearched = 120 // the largest coordinate answered by search alone
	bloxorzMargin   = 12  // room for a shortest path to swing out
)

// Bloxorz returns the fewest moves that leave a block upright on (0, 0). The
// block is upright on (x, y) if pose is 'U', also covers (x, y+1) if it is
// 'H', and also covers (x+1, y) if it is 'V'. Neither coordinate is negative.
//
// Coordinates up to 120 are answered by breadth-first search. No search can
// reach a billion, so beyond 120 it relies on three cells costing two moves.
func Bloxorz(pose byte, x, y int) int {
	stepsX := max(0, (x-bloxorzSearched+2)/3)
	stepsY := max(0, (y-bloxorzSearched+2)/3)
	return 2*stepsX + 2*stepsY + bloxorzDistances()[bloxorzBlock{pose, x - 3*stepsX, y - 3*stepsY}]
}

type bloxorzBlock struct {
	pose byte
	x, y int
}

func (b bloxorzBlock) tipped() [4]bloxorzBlock {
	x, y := b.x, b.y
	switch b.pose {
	case 'U':
		return [4]bloxorzBlock{{'V', x + 1, y}, {'V', x - 2, y}, {'H', x, y + 1}, {'H', x, y - 2}}
	case 'V':
		return [4]bloxorzBlock{{'U', x + 2, y}, {'U', x - 1, y}, {'V', x, y + 1}, {'V', x, y - 1}}
	default:
		return [4]bloxorzBlock{{'U', x, y + 2}, {'U', x, y - 1}, {'H', x + 1, y}, {'H', x - 1, y}}
	}
}

// Every move can be undone, so one search from the goal serves all queries.
var bloxorzDistances = sync.OnceValue(func() map[bloxorzBlock]int {
	goal := bloxorzBlock{'U', 0, 0}
	distance := map[bloxorzBlock]int{goal: 0}
	for queue := []bloxorzBlock{goal}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].tipped() {
			inside := min(next.x, next.y) >= -bloxorzMargin && max(next.x, next.y) <= bloxorzSearched+bloxorzMargin
			if _, seen := distance[next]; inside && !seen {
				distance[next] = distance[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
})
