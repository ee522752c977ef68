package optimized

import (
	"math/bits"
	"sync"
)

const (
	mayanWidth   = 5
	mayanColours = 10
	mayanLowBits = 0x1111111 // the lowest bit of each cell of a column
)

// mayanBoard packs each column into a word, four bits a cell from the bottom
// up, so that a whole column is compared with another in a few instructions.
type mayanBoard [mayanWidth]uint32

type mayanState struct {
	board mayanBoard
	left  uint32
}

type mayanSearch struct {
	path   [][3]int
	failed map[mayanState]struct{}
	shifts *mayanShiftTable
}

// MayanPruned returns the first sequence of exactly the given number of moves
// (at least one) that empties the board, or nil if there is none. Columns list
// colours 1..10 bottom to top. A move {x, y, g} pushes the block at (x, y) to
// column x+g; moves are ordered by x, then y, then g with 1 before -1.
//
// The search is depth-first in that order, so the first solution is the answer.
func MayanPruned(moves int, columns [5][]int) [][3]int {
	var board mayanBoard
	for x, column := range columns {
		for y, colour := range column {
			board[x] |= uint32(colour) << (4 * y)
		}
	}
	s := mayanSearch{make([][3]int, moves), map[mayanState]struct{}{}, mayanShifts()}
	if !s.clears(board, moves) {
		return nil
	}
	return s.path
}

func (s *mayanSearch) clears(board mayanBoard, left int) bool {
	if left == 0 {
		return board == mayanBoard{}
	}
	if s.hopeless(&board, left) {
		return false
	}
	if left == 1 { // cheaper to search again than to remember
		return s.tryMoves(&board, left)
	}
	// What can follow depends on the board and the moves left, not on the way
	// here; and a state met before has failed, or the search would be over.
	state := mayanState{board, uint32(left)}
	if _, seen := s.failed[state]; seen {
		return false
	}
	s.failed[state] = struct{}{}
	return s.tryMoves(&board, left)
}

func (s *mayanSearch) tryMoves(board *mayanBoard, left int) bool {
	try := func(x, y, g int) bool {
		s.path[len(s.path)-left] = [3]int{x, y, g}
		return s.clears(board.push(x, y, x+g), left-1)
	}
	for x, column := range board {
		for y := range mayanHeight(column) {
			// Swapping equal colours changes nothing, but must be tried: it
			// spends a move, and the count has to be exact.
			if x+1 < mayanWidth && try(x, y, 1) {
				return true
			}
			// A left push onto a block is the same swap as that block's right
			// push, which sorts earlier and has failed.
			if x > 0 && y >= mayanHeight(board[x-1]) && try(x, y, -1) {
				return true
			}
		}
	}
	return false
}

// hopeless reports whether the colours are too scattered for the moves left.
// Falling never changes a block's column. A move shifts at most two blocks by
// one column, and if they are of one colour that colour's spread stays as it
// was. So a move gives one shift at most to any colour, and two in all.
//
// A colour with one or two blocks left can never form a run, so the table
// holds mayanNever for it and it is cut here too.
func (s *mayanSearch) hopeless(board *mayanBoard, left int) bool {
	var spreads [mayanColours + 1]mayanSpread
	for x, column := range board {
		for ; column != 0; column >>= 4 {
			spreads[column&15] = spreads[column&15].add(x)
		}
	}
	total := 0
	for _, spread := range spreads {
		shifts := int(s.shifts[spread])
		if shifts > left {
			return true
		}
		total += shifts
	}
	return total > 2*left
}

func mayanHeight(column uint32) int { return (bits.Len32(column) + 3) / 4 }

// mayanNonzero sets the lowest bit of each cell that is not zero.
func mayanNonzero(column uint32) uint32 {
	column |= column >> 2
	return (column | column>>1) & mayanLowBits
}

// mayanWithout removes the cell at the given bit offset and drops those above.
func mayanWithout(column uint32, offset int) uint32 {
	below := uint32(1)<<offset - 1
	return column&below | column>>4&^below
}

// push returns the stable board after block (x, y) is pushed to column to.
func (b mayanBoard) push(x, y, to int) mayanBoard {
	offset := 4 * y
	block, other := b[x]>>offset&15, b[to]>>offset&15
	if other == 0 {
		b[x] = mayanWithout(b[x], offset)
		b[to] |= block << (4 * mayanHeight(b[to]))
	} else {
		b[x] ^= (block ^ other) << offset
		b[to] ^= (block ^ other) << offset
	}
	for marks, found := b.runs(); found; marks, found = b.runs() {
		for x, marked := range marks {
			for marked != 0 { // from the top, so that lower offsets stay valid
				top := bits.Len32(marked) - 1
				b[x] = mayanWithout(b[x], top)
				marked ^= 1 << top
			}
		}
	}
	return b
}

// runs sets the lowest bit of each cell that lies in a run of three or more.
func (b *mayanBoard) runs() (marks mayanBoard, found bool) {
	var all uint32
	for x, c := range b {
		filled := mayanNonzero(c)
		up := filled &^ mayanNonzero((c^c>>4)|(c^c>>8))
		marks[x] |= up | up<<4 | up<<8
		all |= up
		if x+2 < mayanWidth {
			across := filled &^ mayanNonzero((c^b[x+1])|(c^b[x+2]))
			marks[x] |= across
			marks[x+1] |= across
			marks[x+2] |= across
			all |= across
		}
	}
	return marks, all != 0
}

// mayanSpread counts one colour's blocks in each column, two bits a column.
// A count of mayanMany stands for that many or more.
type mayanSpread uint16

const (
	mayanMany  = 3
	mayanNever = 255
)

func (s mayanSpread) count(x int) int { return int(s >> (2 * x) & 3) }

func (s mayanSpread) add(x int) mayanSpread {
	if s.count(x) == mayanMany {
		return s
	}
	return s + 1<<(2*x)
}

// mayVanish reports whether blocks could all be removed in these columns. A
// column with one or two has no vertical run, so each of them needs a
// horizontal run of its own, and three adjacent columns supply no more of
// those than the poorest has blocks.
func (s mayanSpread) mayVanish() bool {
	var runs [mayanWidth]int
	for x := range mayanWidth - 2 {
		supply := min(s.count(x), s.count(x+1), s.count(x+2))
		for i := range 3 {
			runs[x+i] += supply
		}
	}
	for x, supply := range runs {
		if s.count(x) < mayanMany && supply < s.count(x) {
			return false
		}
	}
	return true
}

// mayanShiftTable gives, for each spread, a lower bound on the one-column
// shifts that its blocks must make before they can all be removed.
type mayanShiftTable [1 << (2 * mayanWidth)]uint8

var mayanShifts = sync.OnceValue(func() *mayanShiftTable {
	var table mayanShiftTable
	var queue []mayanSpread
	for spread := range mayanSpread(len(table)) {
		table[spread] = mayanNever
		if spread.mayVanish() {
			table[spread] = 0
			queue = append(queue, spread)
		}
	}
	// A shift can be undone, so search outwards from the goals.
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].shifted() {
			if table[next] == mayanNever {
				table[next] = table[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return &table
})

// shifted lists the spreads that moving one block by one column may give.
func (s mayanSpread) shifted() []mayanSpread {
	next := make([]mayanSpread, 0, 4*mayanWidth)
	for from := range mayanWidth {
		for _, to := range [2]int{from - 1, from + 1} {
			if s.count(from) == 0 || to < 0 || to == mayanWidth {
				continue
			}
			next = append(next, s.add(to)-1<<(2*from))
			if s.count(from) == mayanMany { // many may be left
				next = append(next, s.add(to))
			}
		}
	}
	return next
}
