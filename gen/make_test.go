package gen_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	stock "github.com/leanovate/gopter/gen"

	"github.com/duipai/duipai/gen"
)

type everything struct {
	Small  int8
	hidden uint64
	Ratio  float32
	Name   string
	Grid   [2][]bool
	Index  map[string]*int
	When   time.Time
	Big    *big.Int
	Held   any
	Next   *everything
	Kids   []everything
	lock   sync.Mutex
}

func (e *everything) count() int {
	if e == nil {
		return 0
	}
	total := 1 + e.Next.count()
	for i := range e.Kids {
		total += e.Kids[i].count()
	}
	return total
}

func TestMakeReachesEveryPartAndStaysBounded(t *testing.T) {
	reached, most := map[string]bool{}, 0
	for _, e := range sample[*everything](t, gen.Make[*everything](), gen.Case{Index: 700}, 300) {
		if most = max(most, e.count()); e == nil {
			continue
		}
		for part, ok := range map[string]bool{
			"least": e.Small == math.MinInt8, "unexported": e.hidden > math.MaxInt64, "fraction": e.Ratio != float32(int(e.Ratio)),
			"wide letter": len(e.Name) > len([]rune(e.Name)), "nested": len(e.Grid[1]) > 1, "map": len(e.Index) > 1, "time": e.When.Year() > 2000,
			"big": e.Big != nil && !e.Big.IsInt64(), "any": e.Held != nil, "deep": e.Next != nil && e.Next.Next != nil, "kids": len(e.Kids) > 1,
		} {
			reached[part] = reached[part] || ok
		}
		if !e.lock.TryLock() || math.IsInf(float64(e.Ratio), 0) {
			t.Fatalf("a held lock, or the ratio %v", e.Ratio)
		}
	}
	for part, ok := range reached {
		if !ok {
			t.Errorf("no value had: %s", part)
		}
	}
	if most < 20 || most > 500 {
		t.Errorf("the largest value has %d nodes", most)
	}
}

func TestSpecialFloatsComeOnlyWhenAskedFor(t *testing.T) {
	plain := gen.Make[struct{ F float64 }]()
	asked, unasked := fmt.Sprint(sample[struct{ F float64 }](t, gen.WithSpecialFloats[struct{ F float64 }](plain), gen.Case{}, 200)), fmt.Sprint(sample[struct{ F float64 }](t, plain, gen.Case{}, 2000))
	for _, special := range []string{"{-0}", "{+Inf}", "{-Inf}", "{NaN}"} {
		if !strings.Contains(asked, special) || strings.Contains(unasked, special) {
			t.Errorf("%s is missing, or came unasked", special)
		}
	}
}

func TestBytesMakeTheChoices(t *testing.T) {
	word := gen.FromBytes[string](gen.String("abcdefghijklmnopqrstuvwxyz", 0, 1000), []byte{3, 2, 26, 19})
	if got := sample[string](t, word, gen.Case{Seed: 5}, 2); !slices.Equal(got, []string{"cat", "cat"}) {
		t.Errorf("got %q", got)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		data := make([]byte, random.IntN(60))
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		legal := gen.Custom(func(s *gen.Source) bool {
			f, order := s.Float64(0.5, 2), s.Permutation(s.Size(1, 9))
			slices.Sort(order)
			return within(-7, 300, s.Int(-7, 300), gen.Draw[int](s, stock.IntRange(-7, 300))) && f >= 0.5 && f <= 2 &&
				len(slices.Compact(order)) == len(order) && len(gen.Draw[[]int](s, gen.Distinct[int](gen.Int(0, 9), 5, 5))) == 5
		})
		if !sample[bool](t, gen.FromBytes[bool](legal, data), gen.Case{}, 1)[0] {
			t.Fatalf("%v gives an illegal value", data)
		}
	}
}
