package shrink

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// mutateAtRandom leaves a local minimum from which no one edit leads on, as with calls that build
// up a state. It walks among failing values that are no simpler, until it meets a smaller one.
func mutateAtRandom(s *treeSearch) {
	size := s.score.value.Size
	if s.view.format != ofChoices || s.mutatedAt == size {
		return
	}
	s.mutatedAt = size
	random := rand.New(rand.NewPCG(s.bestHash, 0))
	here, sizeHere, failing := s.view, size, map[uint64]bool{}
	// The longer the value, the more there is to rearrange.
	const longest = 30
	for left := s.judge.Mutations * min(size*size, longest*longest); left > 0 && !s.Stopped(); left-- {
		edited := mutated(here, random)
		for random.IntN(3) == 0 {
			edited = mutated(newView(edited, ofChoices), random)
		}
		v, tree, ok := s.build(s.ctx, edited)
		if !ok {
			continue
		}
		const room, growthOdds = 6, 8
		grown := value.Size(v)
		if grown > size+room || grown > sizeHere && random.IntN(growthOdds) > 0 {
			continue
		}
		if hash := value.Hash(v); !failing[hash] {
			c := s.examine(s.ctx, func(context.Context) *candidate { return &candidate{value: v} })
			if c != nil && c.failed && grown < size {
				c.accepted = func() { s.moveTo(tree, s.scoreOf(v, tree)) }
				s.record(c)
				return
			}
			if c == nil || !c.failed {
				s.record(c)
				continue
			}
			s.count(c)
			failing[hash] = true
		}
		here, sizeHere = newView(tree, ofChoices), grown
	}
}

// mutated changes one value, or deletes, repeats or moves one element of a list.
func mutated(v *view, random *rand.Rand) *choice.Node {
	pick := func(places []int) int { return places[random.IntN(len(places))] }
	lists := v.all(func(n *choice.Node) bool { return isList(n) && len(n.Kids) > 0 })
	leaves := v.all(func(n *choice.Node) bool { return n.IsLeaf() && n.Lo < n.Hi })
	if leaves != nil && (lists == nil || random.IntN(5) < 2) {
		at := pick(leaves)
		c := changer{view: v, random: random, known: v.values(leaves)}
		return v.apply(patch{at: v.nodes[at].WithValue(c.another(v.nodes[at], random.IntN(changeStyles)))})
	}
	if lists == nil {
		return v.root()
	}
	at := pick(lists)
	kids := slices.Clone(v.nodes[at].Kids)
	from := random.IntN(len(kids))
	element := kids[from]
	const deleting, repeating = 0, 1
	how := random.IntN(3)
	if how != repeating {
		kids = slices.Delete(kids, from, from+1)
	}
	if how != deleting {
		kids = slices.Insert(kids, random.IntN(len(kids)+1), element)
	}
	return v.apply(patch{at: v.nodes[at].WithKids(kids)})
}
