package harness

import "sync"

// mostInputs bounds an inputSet. Where there are more, few of them repeat.
const mostInputs = 1 << 17

// inputSet holds the fingerprints of inputs. It is safe for concurrent use.
type inputSet struct {
	mu     sync.Mutex
	inputs map[uint64]struct{}
}

func (s *inputSet) has(fingerprint uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, found := s.inputs[fingerprint]
	return found
}

// add reports whether the input is new.
func (s *inputSet) add(fingerprint uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inputs == nil {
		s.inputs = map[uint64]struct{}{}
	}
	_, found := s.inputs[fingerprint]
	if len(s.inputs) < mostInputs {
		s.inputs[fingerprint] = struct{}{}
	}
	return !found
}
