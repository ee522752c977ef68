package catalog

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

func TestRewriteOpenPointsAreAnsweredButUnfair(t *testing.T) {
	long := strings.Repeat("x", 20)
	for text, want := range map[string]string{
		"a a\na b": "0\n",
		"a b":      "NO ANSWER!\n",
		"ab c\na " + long + "\n" + long[1:] + "b y\nxy c": "3\n",
	} {
		r, err := input.ParseRewrite(text)
		if err != nil {
			t.Fatal(err)
		}
		steps, _ := optimized.RewriteBidirectional(r.From, r.To, r.Rules)
		if got := rewriteAnswer(steps); got != want || rewriteFair(r) {
			t.Errorf("%q: answer %q, fair %v; want %q, false", text, got, rewriteFair(r), want)
		}
	}
}

// rewriteFirstOccurrence tries each rule only where it first fits.
func rewriteFirstOccurrence(r input.Rewrite) int {
	level := map[string]bool{r.From: true}
	for steps := range 11 {
		if level[r.To] {
			return steps
		}
		next := map[string]bool{}
		for text := range level {
			for _, rule := range r.Rules {
				next[strings.Replace(text, rule[0], rule[1], 1)] = true
			}
		}
		level = next
	}
	return -1
}

// rewriteLastRuleWins keeps the rules in a map by their left sides.
func rewriteLastRuleWins(r input.Rewrite) int {
	rights := map[string]string{}
	for _, rule := range r.Rules {
		rights[rule[0]] = rule[1]
	}
	var rules [][2]string
	for _, rule := range r.Rules {
		rules = append(rules, [2]string{rule[0], rights[rule[0]]})
	}
	steps, _ := optimized.RewriteBidirectional(r.From, r.To, rules)
	return steps
}

func TestRewriteFaultsAreCaught(t *testing.T) {
	for name, faulty := range map[string]func(input.Rewrite) int{
		"first occurrence only": rewriteFirstOccurrence,
		"last rule wins":        rewriteLastRuleWins,
	} {
		t.Run(name, func(t *testing.T) {
			catches(t, "rewrite", input.ParseRewrite, 16, func(r input.Rewrite) string {
				return rewriteAnswer(faulty(r))
			})
		})
	}
}
