package program

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/takeover"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

const (
	mostDraws  = 2_000_000 // in a case whose draws are minimized
	spareDraws = 2000      // that an edit may make beyond twice its length

	// An edit has ten times as long as recording took, and at least this.
	leastEditTime = 500 * time.Millisecond
)

// steering is what is known of the takeover of a generator's randomness.
type steering struct {
	built   bool
	seed    seedUse
	seen    atomic.Bool  // a recording has had draws
	missed  atomic.Bool  // a recording has had none, or has failed
	slowest atomic.Int64 // the longest recording of an unedited case, in nanoseconds
}

// compile builds a source file; a generator with its randomness taken over, if it can be.
func (p *Program) compile(ctx context.Context) (toolchain.Artifact, error) {
	plain := p.request()
	language := plain.Language
	if language == "" {
		language, _ = toolchain.LanguageOf(plain.Source, plain.Languages)
	}
	support, flags := takeover.For(language, plain.Source)
	// A command line of the user's own may have no place for the takeover's flags.
	own := plain.Languages[language]
	if p.source.Role != Generator || support == nil || own.Compile != "" || own.Run != "" {
		return toolchain.Build(ctx, plain)
	}
	taken := plain
	taken.Support, taken.Flags = support, slices.Concat(plain.Flags, flags)
	artifact, err := toolchain.Build(ctx, taken)
	if _, rejected := errors.AsType[*toolchain.CompileError](err); !rejected {
		p.steering.built = err == nil
		return artifact, err
	}
	if artifact, err = toolchain.Build(ctx, plain); err == nil {
		p.workspace.host.Notify("%s does not compile with its randomness taken over, so it is built as it is: "+
			"its draws cannot be minimized, and its inputs will repeat unless it seeds itself from its last argument", p.source.Text)
	}
	return artifact, err
}

// Generator makes strings by running the program. Each case has a seed below
// 2^31, which follows the command's arguments, or goes wherever the command says {seed}.
// A source file in C, C++ or Python also takes its random draws and its clocks from the case.
func (p *Program) Generator() gopter.Gen { return AnyGenerator(p) }

// AnyGenerator is like Generator for several programs, of which each case's seed picks one.
func AnyGenerator(programs ...*Program) gopter.Gen {
	pick := func(seed uint64) *Program { return programs[seed%uint64(len(programs))] }
	return gen.Custom(func(s *gen.Source) string {
		seed, tape := s.Outside()
		p := pick(seed)
		if s.Case().Aim().Purpose == gen.Narrowed && (tape == nil || !tape.Editing) {
			return p.generateNarrowed(s, seed, tape)
		}
		if tape == nil {
			text, made := p.generateInBatch(s, seed, func(other uint64) bool { return pick(other) == p })
			if made {
				return text
			}
		}
		text, err := p.generate(s.Context(), seed, tape)
		if err != nil {
			s.Fail(err)
		}
		return text
	})
}

// Steerable reports whether the minimizer can edit the generator's draws, as far as is
// known: a generator that is taken over counts until a recording shows otherwise.
func (p *Program) Steerable() bool {
	return p.steering.built && (p.steering.seen.Load() || !p.steering.missed.Load())
}

func (p *Program) generate(ctx context.Context, seed uint64, tape *gen.Tape) (text string, err error) {
	var c runner.Call
	switch {
	case !p.steering.built:
		tape = nil
	case tape == nil:
		c.Input = takeover.Request(seed, 0, nil)
	case tape.Editing:
		c.Edit = true
		c.Input = takeover.Request(seed, min(2*len(tape.Draws)+spareDraws, mostDraws), tape.Draws)
		c.TimeLimit = min(max(10*time.Duration(p.steering.slowest.Load()), leastEditTime), p.pool.Limits.Time)
	default:
		c.Input = takeover.Request(seed, mostDraws, nil)
	}
	err = p.withSlot(ctx, func(ctx context.Context, s slot) error {
		end, err := s.runSeeded(ctx, c, seed)
		switch text = end.Output; {
		case err != nil:
			return err
		case end.Verdict != "":
			return p.failure(end, end.Detail+p.seedHint(seed))
		case tape != nil:
			return s.readTape(tape, end.Elapsed)
		}
		return nil
	})
	if tape != nil && !tape.Editing && len(tape.Draws) == 0 && ctx.Err() == nil {
		p.steering.missed.Store(true)
	}
	if runtime.GOOS == "windows" {
		// Text mode adds the CR. Saved with it, a case would stop matching its hash once Git
		// converts it, and would be another input than the same case drawn elsewhere.
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return text, err
}

func (s slot) readTape(tape *gen.Tape, took time.Duration) error {
	record, err := os.ReadFile(filepath.Join(s.Dir, takeover.RecordFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if tape.Draws = takeover.ReadRecord(record); !tape.Editing && len(tape.Draws) > 0 {
		s.steering.seen.Store(true)
		s.steering.slowest.Store(max(s.steering.slowest.Load(), int64(took)))
	}
	return nil
}
