package harness

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// A fuzzer's entry is the bytes of a generator's choices, or else names a case in this form.
const (
	namedPrefix = "duipai seed "
	namedCase   = namedPrefix + "%d case %d"
)

// Fuzz lets go test -fuzz make the generator's choices, so that coverage guides the
// inputs. A failure is minimized as by [Check], and Go's fuzzer keeps its bytes.
func Fuzz[I, O any](f *testing.F, p Problem[I, O]) {
	f.Helper()
	if !p.isComplete(f) {
		return
	}
	z := newFuzzer(p)
	numbered, all := numberedEntries(filepath.Join("testdata", "fuzz", f.Name()))
	fuzzing := flag.Lookup("test.fuzz").Value.String() != ""
	// Go wants all entries in one form. They are rewritten only when it is about to add more.
	if len(numbered) == all && all > 0 && !fuzzing {
		f.Fuzz(func(t *testing.T, seed uint64, index uint32) { z.try(t, z.Gen, seed, uint64(index)) })
		return
	}
	for path, entry := range numbered {
		if err := os.WriteFile(path, fmt.Appendf(nil, "go test fuzz v1\n[]byte(%q)\n", entry), 0o666); err != nil {
			f.Fatal(err)
		}
	}
	f.Add([]byte{})
	f.Add(bytes.Repeat([]byte{7}, 12))
	// Ordinary cases make a plain test worth more, but a fuzzer would waste its time on their digits.
	for _, index := range []int{0, 10, 100, 1000} {
		if !fuzzing {
			f.Add(fmt.Appendf(nil, namedCase, p.Options.Seed, index))
		}
	}
	f.Fuzz(func(t *testing.T, entry []byte) {
		if seed, index, named := readNamedCase(entry); named {
			z.try(t, z.Gen, seed, index)
			return
		}
		const fullSize = 1000 // the index of a case that may be as large as any
		z.try(t, gen.FromBytes[I](z.Gen, bytes.Clone(entry)), 0, fullSize)
	})
}

func readNamedCase(entry []byte) (seed, index uint64, ok bool) {
	if !bytes.HasPrefix(entry, []byte(namedPrefix)) { // or the fuzzer would explore the parser
		return 0, 0, false
	}
	_, err := fmt.Sscanf(string(entry), namedCase, &seed, &index)
	return seed, index, err == nil
}

// numberedEntries finds the files that hold a seed and an index, and gives each as a named case. It also counts all files.
func numberedEntries(dir string) (entries map[string]string, all int) {
	entries = map[string]string{}
	files, _ := os.ReadDir(dir) // the fuzzer reports what cannot be read
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		text, _ := os.ReadFile(path)
		var seed, index uint64
		_, err := fmt.Sscanf(strings.Join(strings.Fields(string(text)), " "), "go test fuzz v1 uint64(%d) uint32(%d)", &seed, &index)
		if err == nil {
			entries[path] = fmt.Sprintf(namedCase, seed, index)
		}
	}
	return entries, len(files)
}

// fuzzer judges a fuzzer's entries.
type fuzzer[I, O any] struct {
	Campaign[I, O]
	options Options
	eval    *evaluator[I, O]
}

func newFuzzer[I, O any](p Problem[I, O]) fuzzer[I, O] {
	c, o := p.campaign(), p.Options
	o.Jobs, o.ShrinkTime = 1, cmp.Or(o.ShrinkTime, 3*time.Second) // the fuzzer kills a worker that spends 10 s on one input
	o = o.withDefaults(false)
	return fuzzer[I, O]{c, o, newEvaluator(c, &o)}
}

// try starts a campaign only for a case that fails. A campaign is slow to start, and the
// fuzzer would take its branches for the solvers' own.
func (z fuzzer[I, O]) try(t *testing.T, g gopter.Gen, seed, index uint64) {
	t.Helper()
	z.Gen, z.options.Seed, z.options.Case = g, seed, &index
	first := z.eval.newTrial(*new(I))
	z.eval.outsidePool(t.Context(), first, func(ctx context.Context, w *watchdog.Watch, first *trial[I, O]) {
		drawer := gen.NewDrawer[I](g)
		defer drawer.Close()
		if z.eval.draw(ctx, w, first, drawer, z.options.caseAt(index)) {
			z.eval.judge(ctx, w, first)
		}
	})
	if first.discarded != "" {
		t.Skip("discarded")
	}
	if first.broken == nil && first.verdict() == "" {
		return
	}
	result, err := z.Run(t.Context(), z.options)
	if len(result.Failures) == 0 && result.Unjudged == nil && first.broken == nil && first.verdict() != TimeLimit {
		result.Failures = []Failure[I, O]{{
			Outcome: first.outcomes[0], Candidate: z.Candidates[0].Name, Input: first.input,
			Expected: first.reference.Output, Answered: true, Flaky: true,
		}}
	}
	if result.Cases == 1 && len(result.Timings) > 0 && result.Unjudged == nil {
		err = nil // one case with empty outputs is no sign of a broken setup
	}
	// The fuzzer's own file repeats the case, and no variable is needed.
	for i := range result.Failures {
		result.Failures[i].Origin = nil
	}
	if result.Unjudged != nil {
		result.Unjudged.Origin = nil
	}
	tell(t, result, err, seed)
}
