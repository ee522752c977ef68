// Package takeover builds a generator so that its randomness comes from outside,
// with no edit to its source.
//
// A run reads its request from stdin, as decimal words: the case's seed, the most
// draws allowed, and the number of queues; then for each queue a call site, a
// length and the values. A draw takes the next value from the queue of its site,
// and is pseudo-random once that is empty.
//
// If the most draws allowed is 0, there is no limit and nothing is recorded.
// Otherwise the run writes each [Draw] to [RecordFile] as four native 64-bit words.
package takeover

import (
	"bytes"
	_ "embed" // for the support files
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"strconv"
)

// RecordFile is where a run records its draws, in its working folder.
const RecordFile = "duipai-draws"

// drawSize is the number of bytes that a draw takes in [RecordFile].
const drawSize = 32

var (
	//go:embed support/takeover.h
	header string
	//go:embed support/draws.c
	draws string
	//go:embed support/runtime.c
	library string
	//go:embed support/include/random
	randomHeader string
	//go:embed support/include/algorithm
	algorithmHeader string
	//go:embed support/duipai_takeover.py
	wrapper string
	//go:embed support/duipai_numpy.py
	numpyWrapper string
)

// For returns the support files and flags that take over a source file in the named
// language, or nil if that cannot be done. "{support}" stands for the files' folder.
func For(language, source string) (support map[string]string, flags []string) {
	switch language {
	case "c":
		return map[string]string{"takeover.h": header, "draws.c": draws, "runtime.c": library},
			[]string{"-include", "{support}/takeover.h", "{support}/runtime.c"}
	case "cpp":
		flags = []string{"-include", "{support}/takeover.h", "-isystem", "{support}/include", "{support}/runtime.cpp"}
		// testlib defines rand only to forbid it, and on Windows ours cannot yield.
		if runtime.GOOS == "windows" && mentionsTestlib(source) {
			flags = append(flags, "-Wl,--allow-multiple-definition")
		}
		return map[string]string{
			"takeover.h": header, "draws.c": draws, "runtime.cpp": library,
			"include/random": randomHeader, "include/algorithm": algorithmHeader,
		}, flags
	case "python", "pypy":
		return map[string]string{"duipai_takeover.py": wrapper, "duipai_numpy.py": numpyWrapper}, []string{"{support}/duipai_takeover.py"}
	}
	return nil, nil
}

func mentionsTestlib(source string) bool {
	text, _ := os.ReadFile(source) // the build reports a file that cannot be read
	return bytes.Contains(text, []byte("testlib.h"))
}

// Draw is one random value in 0..Most, taken at a call site. Kind is 0 for a raw
// word, 1 for a value whose range the generator asked for, and 2 for a place in a shuffle.
type Draw = struct{ Site, Value, Most, Kind uint64 }

// Request is the stdin of a run that replays some draws and may make up to allowed.
func Request(seed uint64, allowed int, replay []Draw) string {
	var sites []uint64
	queues := map[uint64][]uint64{}
	for _, d := range replay {
		if queues[d.Site] == nil {
			sites = append(sites, d.Site)
		}
		queues[d.Site] = append(queues[d.Site], d.Value)
	}
	text := fmt.Appendf(nil, "%d %d %d", seed, allowed, len(sites))
	for _, site := range sites {
		text = fmt.Appendf(text, "\n%d %d", site, len(queues[site]))
		for _, value := range queues[site] {
			text = strconv.AppendUint(append(text, ' '), value, 10)
		}
	}
	return string(text) + "\n"
}

// ReadRecord decodes the contents of [RecordFile].
func ReadRecord(record []byte) []Draw {
	read := make([]Draw, len(record)/drawSize)
	for i := range read {
		word := func(n int) uint64 { return binary.NativeEndian.Uint64(record[i*drawSize+8*n:]) }
		read[i] = Draw{word(0), word(1), word(2), word(3)}
	}
	return read
}
