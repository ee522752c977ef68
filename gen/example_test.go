package gen_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen"
)

func ExampleCustom() {
	type query struct {
		Values   []int
		From, To int
	}
	queries := gen.Custom(func(s *gen.Source) query {
		values := gen.List(s, 1, 1000, func(int) int { return s.Int(-1e9, 1e9) })
		from := s.Int(0, len(values)-1)
		return query{values, from, s.Int(from, len(values)-1)}
	})
	fails := func(_ context.Context, q query) bool { return q.Values[q.From] > q.Values[q.To] }

	ctx := context.Background()
	drawer := gen.NewDrawer[query](queries)
	defer drawer.Close()
	for c := (gen.Case{Seed: 1, Index: 500}); ; c.Index++ {
		if q, err := drawer.Draw(ctx, c); err == nil && fails(ctx, q) {
			best, _ := gen.Minimizer[query]{Gen: queries, Origin: &c, Fails: fails}.Minimize(ctx, q)
			fmt.Printf("%+v\n", best)
			break
		}
	}
	// Output: {Values:[1 0] From:0 To:1}
}

func ExampleMinimizer_text() {
	m := gen.Minimizer[string]{
		Admit: func(_ context.Context, text string) (string, bool) {
			count, names, _ := strings.Cut(text, "\n")
			return text, count == strconv.Itoa(len(strings.Fields(names)))
		},
		Fails: func(_ context.Context, text string) bool { return !slices.IsSorted(strings.Fields(text)[1:]) },
	}
	best, _ := m.Minimize(context.Background(), "5\nant bee cat eel dog\n")
	fmt.Print(best)
	// Output:
	// 2
	// b a
}

func ExampleMake() {
	type tree struct {
		Label    int8
		Children []tree
	}
	g := gen.Make[tree]()
	d := gen.NewDrawer[tree](g)
	defer d.Close()
	forks := func(_ context.Context, t tree) bool { return len(t.Children) > 1 }
	for origin := (gen.Case{}); ; origin.Index++ {
		if drawn, _ := d.Draw(context.Background(), origin); forks(context.Background(), drawn) {
			least, _ := gen.Minimizer[tree]{Gen: g, Origin: &origin, Fails: forks}.Minimize(context.Background(), drawn)
			fmt.Println(least)
			return
		}
	}
	// Output: {0 [{0 []} {0 []}]}
}

func ExampleFromBytes() {
	d := gen.NewDrawer[string](gen.FromBytes[string](gen.String("abc", 0, 9), []byte{3, 2, 0, 1}))
	defer d.Close()
	fmt.Println(d.Draw(context.Background(), gen.Case{}))
	// Output: cab <nil>
}
