package warm

import (
	"embed"
	"errors"
	"regexp"
	"runtime"
	"strings"
	"time"
)

//go:embed inplace/*.c
var inPlaceSources embed.FS

// HasInPlace says whether this system can have in-place servers. Its kernel may still refuse them.
const HasInPlace = runtime.GOOS == "linux" && runtime.GOARCH == "amd64"

// InPlaceLibrary is the C source of duipai_run_in_place, as one file.
func InPlaceLibrary() string {
	var joined strings.Builder
	for _, name := range []string{"state", "memory", "files", "calls", "trap", "serve"} {
		text, _ := inPlaceSources.ReadFile("inplace/" + name + ".c")
		joined.Write(text)
	}
	text := regexp.MustCompile(`(?m)^#(?:pragma once|include ".*)`).ReplaceAllString(joined.String(), "")
	return "#if defined __x86_64__ && defined __LP64__\n#define HAS_IN_PLACE\n" + text + "#endif\n"
}

// MostRuns is the size of the largest batch.
const MostRuns = 64

// ErrDeclined means that an in-place server has left a run to another runner. It may take later ones.
var ErrDeclined = errors.New("the run cannot be made in place")

// A Request is one run asked of an in-place server.
type Request struct {
	Args  []string
	Input string
	Files []File // at most three, in one folder
}

// A File is one that a run may read. It need not be on the disk.
type File struct{ Path, Text string }

// A Reply tells of a run that ended with an exit status.
type Reply struct {
	Status         int
	Stdout, Stderr string
	Processor      time.Duration
	Peak           int64 // in bytes; it may be that of an earlier run
	ReadInput      bool
	WroteFiles     bool // then it is the last of its batch
}
