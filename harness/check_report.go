package harness

import (
	"fmt"
	"io"
	"math/big"
	"os"
	"reflect"
	"regexp"
	"runtime/debug"
	"strings"
	"time"

	"github.com/sanity-io/litter"
)

// tell passes a campaign's findings to a test.
func tell[I, O any](t T, result Result[I, O], err error, seed uint64) {
	t.Helper()
	for _, warning := range result.Warnings {
		t.Logf("warning: %s", warning)
	}
	for _, f := range result.Failures {
		t.Errorf("%s: %s (%s)\n%s", f.Candidate, f.Verdict, f.Detail, f.forTest(t.Name()))
	}
	switch {
	case err != nil && result.Unjudged != nil:
		t.Errorf("could not test: %v\n%s", err, result.Unjudged.forTest(t.Name()))
	case err != nil:
		t.Errorf("could not test, with seed %d: %v", seed, err)
	}
}

func (f *Failure[I, O]) forTest(test string) string {
	var text strings.Builder
	line := func(label, value string) { fmt.Fprintf(&text, "%-9s %s\n", label+":", value) }
	line("input", show(f.Input))
	if f.Answered {
		line("expected", show(f.Expected))
	}
	if f.Verdict == WrongAnswer {
		line("got", show(f.Output))
	}
	if f.Flaky {
		line("flaky", "yes")
	}
	for _, note := range f.Notes {
		line("note", note)
	}
	if f.Path != "" {
		line("saved", f.Path)
	}
	line("repeat", f.repeatCommand(test))
	return text.String() + f.Stderr
}

// show prints a value on one line, as Go source.
func show[T any](v T) string {
	const longest = 4000
	var text string
	switch t, value := reflect.TypeFor[T](), reflect.ValueOf(v); {
	case t.Kind() == reflect.Interface && (value.CanInt() || value.CanUint() || value.CanFloat()):
		text = fmt.Sprintf("%T(%v)", v, v) // two answers may differ in type alone
	case reaches(t, nil, reflect.Pointer, reflect.Interface) && !(visited{}).keysByPointer(value): // fmt would print addresses, and follow a cycle for ever
		text = litter.Options{Compact: true, StripPackageNames: true, DumpFunc: showPlainly}.Sdump(v)
	default:
		text = fmt.Sprintf("%#v", v)
	}
	if len(text) > longest {
		text = fmt.Sprintf("%s… (%d bytes)", strings.ToValidUTF8(text[:longest], ""), len(text))
	}
	return text
}

// keysByPointer reports whether v has a map whose keys hold pointers. To sort
// those litter prints them, and never ends if they lead back to the map.
func (seen visited) keysByPointer(v reflect.Value) bool {
	if !v.IsValid() || seen.again(v) {
		return false
	}
	if v.Kind() == reflect.Map {
		for key := range v.Seq() {
			if key.Kind() == reflect.Interface && !key.IsNil() {
				key = key.Elem()
			}
			if reaches(key.Type(), nil, reflect.Pointer) {
				return true
			}
		}
	}
	return anyPart(v, func(reflect.StructField) bool { return true }, seen.keysByPointer)
}

// showPlainly prints the standard types whose fields would tell a reader nothing.
func showPlainly(v reflect.Value, w io.Writer) bool {
	if !v.IsValid() || !v.CanInterface() {
		return false
	}
	switch value := v.Interface().(type) {
	case *big.Int, *big.Rat, *big.Float, time.Time:
		_, _ = fmt.Fprintf(w, "(%v)", value)
		return true
	}
	return false
}

func (f *Failure[I, O]) repeatCommand(test string) string {
	levels := strings.Split(test, "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	command := "go test -run '" + strings.ReplaceAll(strings.Join(levels, "/"), "'", `'\''`) + "'"
	// A test binary is named for its package. With that, the command works from anywhere in the module.
	if build, known := debug.ReadBuildInfo(); known {
		if pkg, isTest := strings.CutSuffix(build.Path, ".test"); isTest && pkg != "command-line-arguments" {
			command += " " + pkg
		}
	}
	if limit, err := time.ParseDuration(strings.TrimSpace(os.Getenv("DUIPAI_TIME_LIMIT"))); err == nil {
		command = fmt.Sprintf("DUIPAI_TIME_LIMIT=%v %s", limit, command)
	}
	if f.Origin == nil {
		return command
	}
	return fmt.Sprintf("DUIPAI_SEED=%d DUIPAI_CASES=%d %s", f.Origin.Seed, f.Origin.Index+1, command)
}
