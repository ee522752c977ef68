package harness

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
)

// A fuzzer's entry is the bytes of a generator's choices, or else names a case in this form.
const namedCase = "duipai seed %d case %d"

// Fuzz lets go test -fuzz make the generator's choices, so that coverage guides the
// inputs. A failure is minimized as by [Check], and Go's fuzzer keeps its bytes.
func Fuzz[I, O any](f *testing.F, p Problem[I, O]) {
	f.Helper()
	if !p.isComplete(f) {
		return
	}
	c := p.campaign()
	numbered, all := numberedEntries(filepath.Join("testdata", "fuzz", f.Name()))
	// Go wants all entries in one form. They are rewritten only when it is about to add more.
	if len(numbered) == all && all > 0 && flag.Lookup("test.fuzz").Value.String() == "" {
		f.Fuzz(func(t *testing.T, seed uint64, index uint32) { c.fuzzCase(t, p.Options, seed, uint64(index)) })
		return
	}
	for path, entry := range numbered {
		if err := os.WriteFile(path, fmt.Appendf(nil, "go test fuzz v1\n[]byte(%q)\n", entry), 0o666); err != nil {
			f.Fatal(err)
		}
	}
	f.Add([]byte{})
	for _, index := range []int{0, 10, 100, 1000} {
		f.Add(fmt.Appendf(nil, namedCase, p.Options.Seed, index))
	}
	f.Fuzz(func(t *testing.T, entry []byte) {
		var seed, index uint64
		if _, err := fmt.Sscanf(string(entry), namedCase, &seed, &index); err == nil {
			c.fuzzCase(t, p.Options, seed, index)
			return
		}
		const fullSize = 1000 // the index of a case that may be as large as any
		steered := c
		steered.Gen = gen.FromBytes[I](c.Gen, bytes.Clone(entry))
		steered.fuzzCase(t, p.Options, 0, fullSize)
	})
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

func (c Campaign[I, O]) fuzzCase(t *testing.T, o Options, seed, index uint64) {
	t.Helper()
	o.Seed, o.Case, o.Jobs = seed, &index, 1
	o.ShrinkTime = cmp.Or(o.ShrinkTime, 3*time.Second) // the fuzzer kills a worker that spends 10 s on one input
	result, err := c.Run(t.Context(), o)
	if result.Discarded > 0 {
		t.Skip("discarded")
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
