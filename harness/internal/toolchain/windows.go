package toolchain

import (
	"cmp"
	_ "embed" // for the stand-ins
	"path/filepath"
	"runtime"
	"slices"

	"github.com/duipai/duipai/harness/internal/lazy"
)

var (
	//go:embed windows/windows.h
	windowsHeader string
	//go:embed windows/sys/timeb.h
	timebHeader string
	//go:embed windows/short_rand.h
	shortRandHeader string
	//go:embed windows/windows.c
	windowsLibrary string
)

const (
	windowsNote   = "was written for Windows, so it is built with stand-ins for windows.h and _ftime, which a judge on Linux does not have"
	shortRandNote = "counts on Windows' rand(), so it gets one that is at most 32767"
)

var (
	windowsInclude = lazy.Regexp(`(?i)#[ \t]*include[ \t]*[<"](windows\.h|sys[/\\]timeb\.h)[>"]`)
	ftimeName      = lazy.Regexp(`\b_(ftime|_?timeb)`)
	comment        = lazy.Regexp(`//[^\n]*|(?s:/\*.*?\*/)`)
	// Two draws joined in an int, as in rand()*rand() or rand()<<15, overflow unless each has 15 bits.
	// A cast to a wider type, a factor such as 1LL or an abs before them shows that the author knew.
	joinedDraws = lazy.Regexp(`(\babs\s*\(\s*|\(\s*int\s*\)\s*|[)*]\s*\(?\s*)?\brand\(\)\s*(?:<<\s*1[56]\b|\*\s*(?:rand\(\)|3276[78]\b|RAND_MAX))`)
	randCall    = lazy.Regexp(`\brand\s*\(`)
	intCast     = lazy.Regexp(`^\(\s*int\s*\)`)
	systemTest  = lazy.Regexp(`WIN32|__linux|__unix`)
)

// windowsHeaders lists Windows' headers as the program spells them. It is nil on Windows, which has its own.
func (j *job) windowsHeaders() (names []string) {
	for _, file := range j.files {
		for _, match := range windowsInclude().FindAllSubmatch(file.text, -1) {
			if runtime.GOOS != "windows" {
				names = append(names, string(match[1]))
			}
		}
	}
	if j.usesFtime() {
		names = append(names, "sys/timeb.h")
	}
	return names
}

// usesFtime goes by the name, since MinGW's standard headers declare it unasked.
func (j *job) usesFtime() bool {
	return runtime.GOOS != "windows" && slices.ContainsFunc(j.files, func(file source) bool { return ftimeName().Match(file.text) })
}

// overflowsWithLongRand reports whether a generator's arithmetic works only where rand has 15 bits.
func (j *job) overflowsWithLongRand() bool {
	if !j.Generator || runtime.GOOS == "windows" {
		return false
	}
	text := comment().ReplaceAll(j.files[0].text, nil)
	inInt := func(match [][]byte) bool { return len(match[1]) == 0 || intCast().Match(match[1]) }
	return !systemTest().Match(text) && slices.ContainsFunc(joinedDraws().FindAllSubmatch(text, -1), inInt)
}

// windowsAdaptation writes the stand-ins to the build folder, and returns what brings them in.
func (j *job) windowsAdaptation(d dialect, out folder, headers bool) (adaptation, error) {
	dir, library := out.join("windows"), "windows"+d.extension
	files := map[string]string{"windows.h": windowsHeader, "sys/timeb.h": timebHeader, "short_rand.h": shortRandHeader, library: windowsLibrary}
	for _, name := range j.windowsHeaders() { // Windows minds neither case nor the kind of slash
		proper := "sys/timeb.h"
		if len(name) == len("windows.h") {
			proper = "windows.h"
		}
		files[name] = files[proper]
	}
	var err error
	for name, text := range files {
		err = cmp.Or(err, writeFile(filepath.Join(dir, name), []byte(text)))
	}
	a := adaptation{flags: []string{"-isystem", dir, filepath.Join(dir, library)}}
	if headers {
		a.notes = append(a.notes, windowsNote)
	}
	if headers && j.usesFtime() {
		a.flags = append(a.flags, "-include", "sys/timeb.h") // by search, or its #include_next would find itself
	}
	if j.Generator {
		a.flags = append(a.flags, "-include", filepath.Join(dir, "short_rand.h"))
	}
	if j.Generator && randCall().Match(j.files[0].text) {
		a.notes = append(a.notes, shortRandNote)
	}
	return a, err
}
