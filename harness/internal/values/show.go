package values

import (
	"fmt"
	"io"
	"math/big"
	"reflect"
	"strings"
	"time"

	"github.com/sanity-io/litter"
)

// Shower is a value that has its own form in a failure's message. An empty one is left out.
type Shower interface{ ShowInFailure() string }

// Show prints a value on one line, as Go source.
func Show[T any](v T) string {
	const longest = 4000
	if own, ok := any(v).(Shower); ok {
		return own.ShowInFailure()
	}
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
