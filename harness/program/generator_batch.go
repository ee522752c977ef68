package program

import (
	"sync"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/takeover"
)

// generatedAhead holds what a generator has printed for seeds that are about to be asked for.
type generatedAhead struct {
	mu    sync.Mutex
	texts map[uint64]string
}

func (g *generatedAhead) put(seed uint64, text string) {
	const most = 4096 // some are never asked for, as when a campaign stops at a failure
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.texts == nil || len(g.texts) >= most {
		g.texts = map[uint64]string{}
	}
	g.texts[seed] = text
}

func (g *generatedAhead) take(seed uint64) (text string, found bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	text, found = g.texts[seed]
	delete(g.texts, seed)
	return text, found
}

// generateInBatch makes a case together with the upcoming ones for which isOwn is true, unless that has been done.
func (p *Program) generateInBatch(s *gen.Source, seed uint64, isOwn func(seed uint64) bool) (text string, made bool) {
	if text, made = p.ahead.take(seed); made || !p.pool.TakesBatches() {
		return text, made
	}
	known, refused := p.steering.seed.get()
	if !known && p.steering.built && !p.placesSeed() {
		return "", false
	}
	seeds := []uint64{seed}
	for c, upcoming := range s.UpcomingOutside() {
		if c.Aim().Purpose != gen.Narrowed && upcoming != seed && isOwn(upcoming) {
			seeds = append(seeds, upcoming)
		}
	}
	if len(seeds) == 1 {
		return "", false
	}
	calls := make([]runner.Call, len(seeds))
	for i, seed := range seeds {
		calls[i] = runner.Call{Args: p.command.args, TimeLimit: p.pool.Limits.Time}
		if !refused {
			calls[i].Args = p.seeded(seed)
		}
		if p.steering.built {
			calls[i].Input = takeover.Request(seed, 0, nil)
		}
	}
	p.pool.RunBatch(s.Context(), calls, func(i int, end *runner.Ending) { p.ahead.put(seeds[i], end.Output) })
	return p.ahead.take(seed)
}
