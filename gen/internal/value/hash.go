// Package value hashes and measures Go values, and converts values and texts to
// trees of choices and back.
package value

import (
	"cmp"
	"math"
	"reflect"
	"runtime"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Mix folds a word into a hash.
func Mix(hash, word uint64) uint64 {
	x := (hash+0x9e3779b97f4a7c15)*0xbf58476d1ce4e5b9 ^ word
	x = (x ^ x>>32) * 0x94d049bb133111eb
	return x ^ x>>29
}

// Hash is a structural hash of v.
func Hash(v any) uint64 {
	switch v := v.(type) {
	case string:
		return xxhash.Sum64String(v)
	case []int:
		hash := uint64(len(v))
		for _, x := range v {
			hash = Mix(hash, uint64(x))
		}
		return hash
	}
	return new(hasher).typed(reflect.ValueOf(v))
}

// reference identifies what a pointer, slice or map refers to.
type reference struct {
	address uintptr
	length  int
	of      reflect.Type
}

func referenceTo(v reflect.Value) reference {
	ref := reference{address: v.Pointer(), of: v.Type()}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	return ref
}

// hasher remembers each reference, so that cycles end and shared parts are hashed once.
type hasher struct {
	seen    map[reference]uint64
	shallow bool // leaves out maps: a key may point back to the map that is being ordered
}

func (h *hasher) hash(v reflect.Value) uint64 {
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			return 1
		}
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(v.Float())
	case reflect.Complex64, reflect.Complex128:
		return Mix(math.Float64bits(real(v.Complex())), math.Float64bits(imag(v.Complex())))
	case reflect.String:
		return xxhash.Sum64String(v.String())
	case reflect.Interface:
		return h.typed(v.Elem())
	case reflect.Func:
		return xxhash.Sum64String(runtime.FuncForPC(v.Pointer()).Name())
	case reflect.Struct, reflect.Array:
		return h.contents(v)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return h.follow(v)
	default:
		if v.CanInt() {
			return uint64(v.Int())
		} else if v.CanUint() {
			return v.Uint()
		}
	}
	return 0
}

func (h *hasher) typed(v reflect.Value) uint64 {
	if !v.IsValid() {
		return 0
	}
	return Mix(xxhash.Sum64String(v.Type().String()), h.hash(v))
}

func (h *hasher) follow(v reflect.Value) uint64 {
	if v.Kind() == reflect.Pointer && v.IsNil() || v.Kind() == reflect.Map && h.shallow {
		return 0
	}
	if !canCycle(v.Type().Elem()) && v.Kind() != reflect.Map {
		return h.contents(v)
	}
	ref := referenceTo(v)
	if hash, ok := h.seen[ref]; ok {
		return hash
	}
	if h.seen == nil {
		h.seen = map[reference]uint64{}
	}
	h.seen[ref] = uint64(len(h.seen)) // stands for the value while inside it
	hash := h.contents(v)
	h.seen[ref] = hash
	return hash
}

// canCycle is false for scalars and for arrays and slices of them, a few deep.
func canCycle(t reflect.Type) bool {
	for range 3 {
		if t.Kind() != reflect.Slice && t.Kind() != reflect.Array {
			break
		}
		t = t.Elem()
	}
	return t.Kind() > reflect.Complex128 && t.Kind() != reflect.String
}

func (h *hasher) contents(v reflect.Value) (hash uint64) {
	switch v.Kind() {
	case reflect.Pointer:
		return Mix(1, h.hash(v.Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			hash = Mix(hash, h.hash(v.Field(i)))
		}
	case reflect.Map:
		for _, entry := range entries(v) {
			hash = Mix(Mix(hash, h.hash(entry.key)), h.hash(entry.value))
		}
	default:
		hash = uint64(v.Len())
		for i := range v.Len() {
			hash = Mix(hash, h.hash(v.Index(i)))
		}
	}
	return hash
}

type entry struct {
	key, value reflect.Value
	order      uint64
}

// entries lists a map in an order that depends only on its contents.
func entries(v reflect.Value) []entry {
	list := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		list = append(list, entry{key, value, (&hasher{shallow: true}).hash(key)})
	}
	slices.SortFunc(list, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	return list
}
