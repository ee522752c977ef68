package harness

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	clone "github.com/huandu/go-clone"
)

// textSize is the length of a string, and 0 for any other type.
func textSize[T any](v *T) int {
	if text, isText := any(v).(*string); isText {
		return len(*text)
	}
	return 0
}

// copier returns the cheapest way to copy a T deeply.
func copier[T any]() func(T) T {
	t := reflect.TypeFor[T]()
	if !reaches(t, nil, reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface) {
		return func(v T) T { return v }
	}
	if cloneSlice := sliceCloner[T](); cloneSlice != nil {
		return cloneSlice
	}
	deepCopy := clone.Clone
	if reaches(t, nil, reflect.Pointer, reflect.Interface) {
		deepCopy = clone.Slowly // it keeps cycles and shared parts
	}
	return func(v T) T {
		copied, _ := deepCopy(v).(T) // a nil interface stays nil
		return copied
	}
}

// sliceCloner copies the commonest slices without reflection. It is nil for other types.
func sliceCloner[T any]() func(T) T {
	for _, cloner := range []any{slices.Clone[[]int], slices.Clone[[]int64], slices.Clone[[]byte], slices.Clone[[]float64], slices.Clone[[]string]} {
		if cloneSlice, fits := cloner.(func(T) T); fits {
			return cloneSlice
		}
	}
	return nil
}

// reaches reports whether a value of type t can hold one of the kinds.
func reaches(t reflect.Type, within []reflect.Type, kinds ...reflect.Kind) bool {
	for _, kind := range kinds {
		if t.Kind() == kind {
			return true
		}
	}
	for _, outer := range within {
		if outer == t {
			return true // a recursive type can be cyclic, like a pointer
		}
	}
	within = append(within, t)
	switch t.Kind() {
	case reflect.Map:
		return reaches(t.Key(), within, kinds...) || reaches(t.Elem(), within, kinds...)
	case reflect.Array, reflect.Slice:
		return reaches(t.Elem(), within, kinds...)
	case reflect.Struct:
		for field := range t.Fields() {
			if reaches(field.Type, within, kinds...) {
				return true
			}
		}
	}
	return false
}

// comparer returns deep equality, under which nil equals empty and NaN equals
// NaN, and a type's own Equal method is heard.
func comparer[T any]() func(a, b T) bool {
	if !reaches(reflect.TypeFor[T](), nil, reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface, reflect.Func,
		reflect.Struct, reflect.Float32, reflect.Float64) {
		return func(a, b T) bool { return any(a) == any(b) }
	}
	// cmpopts.EquateNaNs would miss a named float type.
	equateNaNs := cmp.FilterValues(func(a, b any) bool { return isNaN(a) && isNaN(b) }, cmp.Ignore())
	lenient := cmp.Options{cmpopts.EquateEmpty(), equateNaNs, cmp.Exporter(func(reflect.Type) bool { return true })}
	return func(a, b T) bool { return reflect.DeepEqual(a, b) || cmp.Equal(a, b, lenient) }
}

func isNaN(v any) bool {
	value := reflect.ValueOf(v)
	return value.CanFloat() && math.IsNaN(value.Float())
}

// encode gives a string as it is and any other value as JSON. It reports whether the value survives.
func encode[T any](v T) (text string, survives bool) {
	if text, isText := any(&v).(*string); isText {
		return *text, true
	}
	encoded, err := json.Marshal(v)
	if err != nil {
		return "", false
	}
	text = string(encoded) + "\n"
	back, err := decode[T](text)
	return text, err == nil && reflect.DeepEqual(v, back)
}

func decode[T any](text string) (v T, err error) {
	if target, isText := any(&v).(*string); isText {
		*target = text
		return v, nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // a value of an older type is not today's input
	if err = decoder.Decode(&v); err == nil && strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		err = errors.New("more text follows the JSON value")
	}
	return v, err
}
