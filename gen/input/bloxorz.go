package input

import (
	"fmt"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	bloxorzPoses         = "UHV"
	bloxorzMaxCoordinate = 1_000_000_000
)

// Bloxorz is a series of starting positions.
type Bloxorz struct {
	Blocks []BloxorzBlock
}

// BloxorzBlock is upright on (X, Y) if Pose is 'U', also covers (X, Y+1) if it
// is 'H', and also covers (X+1, Y) if it is 'V'.
type BloxorzBlock struct {
	Pose byte
	X, Y int
}

// ParseBloxorz reads one or more positions, up to the end of the text. Each is
// U, H or V and two coordinates from 0 to 1,000,000,000.
func ParseBloxorz(text string) (Bloxorz, error) { return parse(text, readBloxorz) }

func readBloxorz(words *wordReader) Bloxorz {
	var b Bloxorz
	for pose := words.next(); pose != ""; pose = words.next() {
		if len(pose) != 1 || !strings.Contains(bloxorzPoses, pose) {
			words.failf("the pose must be U, H or V, not %.24q", pose)
		}
		x := words.number("x", 0, bloxorzMaxCoordinate)
		y := words.number("y", 0, bloxorzMaxCoordinate)
		b.Blocks = append(b.Blocks, BloxorzBlock{pose[0], x, y})
	}
	if len(b.Blocks) == 0 {
		words.failf("the input ends before the first position")
	}
	return b
}

// String returns the input as the contest writes it.
func (b Bloxorz) String() string {
	var text strings.Builder
	for _, block := range b.Blocks {
		fmt.Fprintf(&text, "%c %d %d\n", block.Pose, block.X, block.Y)
	}
	return text.String()
}

// GenBloxorz generates [Bloxorz] values.
func GenBloxorz() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Bloxorz {
		return Bloxorz{gen.List(s, 1, max(1, s.Limit(8, 100)), func(int) BloxorzBlock {
			pose := bloxorzPoses[s.Uniform(0, len(bloxorzPoses)-1)]
			return BloxorzBlock{pose, drawBloxorzCoordinate(s), drawBloxorzCoordinate(s)}
		})}
	})
}

// drawBloxorzCoordinate picks a scale for each coordinate on its own, because
// the irregular positions lie along the axes, however far out.
func drawBloxorzCoordinate(s *gen.Source) int {
	const most = bloxorzMaxCoordinate
	ranges := [...][2]int{{0, 3}, {0, 30}, {90, 130}, {0, most}, {most - 8, most}}
	scale := s.Weighted(4, 4, 2, 1, 2)
	lo, hi := ranges[scale][0], ranges[scale][1]
	if hi-lo == most {
		return s.Int(lo, hi) // any magnitude
	}
	return s.Uniform(lo, hi)
}
