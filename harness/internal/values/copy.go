// Package values copies, compares, encodes and prints the Go values that solvers take and return.
package values

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	clone "github.com/huandu/go-clone"

	"github.com/duipai/duipai/gen"
)

// TextSize is the length of a string, and 0 for any other type.
func TextSize[T any](v *T) int {
	if text, isText := any(v).(*string); isText {
		return len(*text)
	}
	return 0
}

// Copier returns the cheapest way to copy a T deeply.
func Copier[T any]() func(T) T {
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

// OutputKeeper protects outputs from a solver that returns a buffer which later calls overwrite.
type OutputKeeper[O any] struct {
	// copy is nil if an O needs none, or has pointers: a judge may go by their identity.
	copy func(O) O
	// trusted spares the copy, once the reference has left many outputs as they were.
	trusted atomic.Bool

	mu          sync.Mutex
	last        O
	fingerprint uint64 // of last, when it was returned
	intact      int
	overwritten bool
}

// NewOutputKeeper returns a keeper for one campaign.
func NewOutputKeeper[O any]() *OutputKeeper[O] {
	k, t := new(OutputKeeper[O]), reflect.TypeFor[O]()
	if reaches(t, nil, reflect.Slice, reflect.Map) && !reaches(t, nil, reflect.Pointer, reflect.Interface, reflect.Chan) {
		k.copy, k.fingerprint = Copier[O](), gen.Fingerprint(k.last)
	}
	return k
}

// Keep returns an output that no later call can change.
func (k *OutputKeeper[O]) Keep(output O) O {
	if k.copy == nil {
		return output
	}
	return k.copy(output)
}

// KeepExpected is Keep for the reference, which runs on every case.
func (k *OutputKeeper[O]) KeepExpected(output O) O {
	const enough = 100
	if k.copy == nil || k.trusted.Load() {
		return output
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.overwritten = k.overwritten || gen.Fingerprint(k.last) != k.fingerprint
	if !k.overwritten {
		if fingerprint := gen.Fingerprint(output); fingerprint != k.fingerprint { // the same answer again shows nothing
			k.last, k.fingerprint, k.intact = output, fingerprint, k.intact+1
		}
		k.trusted.Store(k.intact > enough)
	}
	return k.copy(output)
}
