package values

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Encode gives a string as it is and any other value as JSON. It reports whether the value survives.
func Encode[T any](v T) (text string, survives bool) {
	if text, isText := any(&v).(*string); isText {
		return *text, true
	}
	if reaches(reflect.TypeFor[T](), nil, reflect.Pointer, reflect.Interface) && (visited{}).repeats(reflect.ValueOf(v)) {
		return "", false // JSON would write a shared part once for each way to it, and read back copies
	}
	defer func() { _ = recover() }() // a type's own MarshalJSON may panic, and the value then does not survive
	encoded, err := json.Marshal(v)
	if err != nil {
		return "", false
	}
	text = string(encoded) + "\n"
	back, err := Decode[T](text)
	return text, err == nil && reflect.DeepEqual(v, back)
}

// Decode is the inverse of Encode.
func Decode[T any](text string) (v T, err error) {
	if target, isText := any(&v).(*string); isText {
		*target = text
		return v, nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("decoding it failed: panic: %v", cause)
		}
	}()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // a value of an older type is not today's input
	if err = decoder.Decode(&v); err == nil && strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		err = errors.New("more text follows the JSON value")
	}
	return v, err
}

// repeats reports whether JSON would come to some part of v twice.
func (seen visited) repeats(v reflect.Value) bool {
	return seen.again(v) || anyPart(v, func(f reflect.StructField) bool { return f.IsExported() || f.Anonymous }, seen.repeats)
}

// LayoutPrefix marks a generator that is identified only by what it makes.
const LayoutPrefix = "layout "

// Layout identifies a generator of T by what it makes.
func Layout[T any]() string { return LayoutPrefix + layout(reflect.TypeFor[T](), nil) }

// layout describes a type, apart from what leaves a saved value's meaning as it
// was: the names of types, the order of fields and the width of numbers.
func layout(t reflect.Type, within []reflect.Type) string {
	if slices.Contains(within, t) {
		return "..."
	}
	within = append(within, t)
	switch t.Kind() {
	case reflect.Pointer:
		return layout(t.Elem(), within)
	case reflect.Slice:
		return "[]" + layout(t.Elem(), within)
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), layout(t.Elem(), within))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", layout(t.Key(), within), layout(t.Elem(), within))
	case reflect.Struct:
		if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
			return t.String() // its fields are its own affair, and may change with Go's version
		}
		var fields []string
		for field := range t.Fields() {
			fields = append(fields, field.Name+" "+layout(field.Type, within))
		}
		slices.Sort(fields)
		return "{" + strings.Join(fields, "; ") + "}"
	}
	return strings.TrimRight(t.Kind().String(), "0123456789")
}
