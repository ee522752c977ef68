package gen

import "github.com/leanovate/gopter"

// Int generates what [Source.Int] draws.
func Int(lo, hi int) gopter.Gen {
	return Custom(func(s *Source) int { return s.Int(lo, hi) })
}

// Int64 generates what [Source.Int64] draws.
func Int64(lo, hi int64) gopter.Gen {
	return Custom(func(s *Source) int64 { return s.Int64(lo, hi) })
}

// Uint64 generates what [Source.Uint64] draws.
func Uint64(lo, hi uint64) gopter.Gen {
	return Custom(func(s *Source) uint64 { return s.Uint64(lo, hi) })
}

// Float64 generates what [Source.Float64] draws.
func Float64(lo, hi float64) gopter.Gen {
	return Custom(func(s *Source) float64 { return s.Float64(lo, hi) })
}

// Bool generates a bool, which shrinks to false.
func Bool() gopter.Gen {
	return Custom(func(s *Source) bool { return s.Int(0, 1) == 1 })
}

// String generates what [Source.String] draws.
func String(alphabet string, minLen, maxLen int) gopter.Gen {
	return Custom(func(s *Source) string { return s.String(alphabet, minLen, maxLen) })
}

// SliceOf generates a []T of minLen..maxLen elements.
func SliceOf[T any](element gopter.Gen, minLen, maxLen int) gopter.Gen {
	draw := unwrap[T](element) // once, and not for each element
	if draw == nil {
		draw = func(s *Source) T { return generate[T](s, element) }
	}
	return Custom(func(s *Source) []T {
		return List(s, minLen, maxLen, func(int) T { return draw(s) })
	})
}

// Distinct generates a []T of minLen..maxLen different elements. It discards a
// case in which element does not yield minLen different values.
func Distinct[T comparable](element gopter.Gen, minLen, maxLen int) gopter.Gen {
	return Custom(func(s *Source) []T {
		length := s.openList(minLen, maxLen)
		list, seen := make([]T, 0, length), make(map[T]bool, length)
		mix := s.bias.mix
		// The last of n values takes n tries on average, and all of them n ln n.
		for tries := 100 + 30*length; len(list) < length && tries > 0; tries-- {
			if next := Draw[T](s, element); !seen[next] {
				list, seen[next], s.bias.mix = append(list, next), true, mix
				continue
			}
			if s.replaying() {
				s.Discard()
			}
			if s.recorder != nil {
				s.recorder.Unwrite()
			}
			s.bias.mix = &mixes[0]
		}
		if len(list) < minLen {
			s.Discard()
		}
		s.bias.mix = mix
		s.closeList(minLen, maxLen)
		return list
	})
}

// Permutation generates an order of 0..n-1 as a []int, for n in minLen..maxLen.
func Permutation(minLen, maxLen int) gopter.Gen {
	return Custom(func(s *Source) []int { return s.Permutation(s.Size(minLen, maxLen)) })
}

// OneOf generates a T from one of the generators. It shrinks toward the first,
// so put the base case of a recursive generator there.
func OneOf[T any](generators ...gopter.Gen) gopter.Gen {
	return Custom(func(s *Source) T { return generate[T](s, generators[s.Uniform(0, len(generators)-1)]) })
}

// Element generates one of the values. It shrinks toward the first.
func Element[T any](values ...T) gopter.Gen {
	return Custom(func(s *Source) T { return values[s.Int(0, len(values)-1)] })
}
