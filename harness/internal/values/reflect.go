package values

import "reflect"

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

type place struct {
	address uintptr
	of      reflect.Type
}

// visited holds what a walk through a value has come to.
type visited map[place]bool

// again notes what v refers to, if anything, and reports whether it was noted before.
func (seen visited) again(v reflect.Value) bool {
	kind := v.Kind()
	refers := kind == reflect.Pointer && !v.IsNil() || (kind == reflect.Slice || kind == reflect.Map) && v.Len() > 0
	if !refers {
		return false
	}
	at := place{v.Pointer(), v.Type()}
	before := seen[at]
	seen[at] = true
	return before
}

// anyPart reports whether test holds for what v points to, for an element, or for a wanted field.
func anyPart(v reflect.Value, wanted func(reflect.StructField) bool, test func(reflect.Value) bool) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return test(v.Elem())
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, element := range v.Seq2() {
			if test(element) {
				return true
			}
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if wanted(field) && test(value) {
				return true
			}
		}
	}
	return false
}
