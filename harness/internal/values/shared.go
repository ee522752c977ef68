package values

import (
	"reflect"
	"runtime"
	"sync"

	"github.com/duipai/duipai/gen"
)

// Shared is the objects that a generator's inputs point to but that it does not make, such
// as a sentinel node. Solvers know them by their addresses, so they are never copied. A solver
// may still write to one, so its contents are put back after each call. The zero value is empty.
type Shared struct {
	mu      sync.RWMutex
	objects map[place]*sharedObject
}

type sharedObject struct {
	pointer     reflect.Value // keeps its address from being used again
	fingerprint uint64        // of its contents, when it was first drawn
	changes     bool          // it had other contents in a later input
	manyUses    bool          // some input pointed to it twice
}

// isBuffer tells memory that a generator fills anew for each input from a sentinel that it scribbles on.
func (o *sharedObject) isBuffer() bool { return o.changes && !o.manyUses }

func placeOf(pointer reflect.Value) place { return place{pointer.Pointer(), pointer.Type()} }

// has reports whether a pointer leads to a shared object. A nil Shared has none.
func (s *Shared) has(pointer reflect.Value) bool {
	if s == nil {
		return false
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	object := s.objects[placeOf(pointer)]
	return object != nil && !object.isBuffer()
}

// Any reports whether a shared object has been seen.
func (s *Shared) Any() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.objects) > 0
}

// Learn notes what an input has in common with a second draw of the same case.
// Both arguments give the address of an input.
func (s *Shared) Learn(input any, drawAgain func() any) {
	uses := map[place]int{}
	reachable(reflect.ValueOf(input).Elem(), func(pointer reflect.Value) bool {
		uses[placeOf(pointer)]++
		return false
	})
	if len(uses) == 0 {
		return
	}
	again := reflect.ValueOf(drawAgain()).Elem()
	s.mu.Lock()
	defer s.mu.Unlock()
	reachable(again, func(pointer reflect.Value) bool {
		at := placeOf(pointer)
		if uses[at] > 0 {
			s.note(pointer, uses[at])
			uses[at] = -1 // it is noted once
		}
		return uses[at] < 0 && !s.objects[at].isBuffer()
	})
	runtime.KeepAlive(input) // or the second draw could be given the first one's addresses
}

func (s *Shared) note(pointer reflect.Value, uses int) {
	if s.objects == nil {
		s.objects = map[place]*sharedObject{}
	}
	fingerprint := gen.Fingerprint(pointer.Interface())
	object := s.objects[placeOf(pointer)]
	if object == nil {
		object = &sharedObject{pointer: addressable(pointer), fingerprint: fingerprint}
		s.objects[placeOf(pointer)] = object
	}
	object.changes = object.changes || fingerprint != object.fingerprint
	object.manyUses = object.manyUses || uses > 1
}

// In lists the shared objects that an input, given by its address, points to.
func (s *Shared) In(input any) (pointers []any) {
	if !s.Any() {
		return nil
	}
	seen := visited{}
	reachable(reflect.ValueOf(input).Elem(), func(pointer reflect.Value) bool {
		if !s.has(pointer) {
			return false
		}
		if !seen.again(pointer) {
			pointers = append(pointers, pointer.Interface())
		}
		return true
	})
	return pointers
}

// Snapshot is the contents of some objects, and of all that they lead to.
type Snapshot struct {
	pointers     []any
	fingerprint  uint64
	memory, kept memory
}

// TakeSnapshot saves the contents of the objects.
func TakeSnapshot(pointers []any) *Snapshot {
	s := &Snapshot{pointers: pointers, fingerprint: gen.Fingerprint(pointers)}
	s.memory = reachable(reflect.ValueOf(&pointers).Elem(), func(reflect.Value) bool { return false })
	for _, b := range s.memory.blocks {
		s.kept.blocks = append(s.kept.blocks, b.clone())
	}
	for _, m := range s.memory.maps {
		s.kept.maps = append(s.kept.maps, refill(reflect.MakeMap(m.Type()), m))
	}
	return s
}

// Changed reports whether anything was written to the objects.
func (s *Snapshot) Changed() bool { return gen.Fingerprint(s.pointers) != s.fingerprint }

// Restore puts their contents back.
func (s *Snapshot) Restore() {
	for i, b := range s.memory.blocks {
		reflect.Copy(b.Value, s.kept.blocks[i].Value)
	}
	for i, m := range s.memory.maps {
		refill(m, s.kept.maps[i])
	}
}

func refill(m, from reflect.Value) reflect.Value {
	m.Clear()
	for key, value := range from.Seq2() {
		m.SetMapIndex(key, value)
	}
	return m
}
