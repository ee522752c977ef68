package program_test

import (
	"regexp"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/program"
)

func TestGeneratorKeepsItsArguments(t *testing.T) {
	t.Parallel()
	const show = "\nprint(*sys.argv[1:], 'drew', random.randrange(10**9), end='')"
	for name, c := range map[string]struct{ command, check, want string }{
		"seed last":      {"gen.py 9 x", "", `^9 x \d+ drew`},
		"seed placed":    {"gen.py --seed={seed} 9", "", `^--seed=\d+ 9 drew`},
		"argparse":       {"gen.py", "import argparse; argparse.ArgumentParser().parse_args()", `^drew`},
		"count checked":  {"gen.py 9", "assert len(sys.argv) == 2", `^9 drew`},
		"usage, exit 0":  {"gen.py 9", "if len(sys.argv) != 2: print('usage: gen N'); sys.exit()", `^9 drew`},
		"seed is needed": {"gen.py", "random.seed(int(sys.argv[1]))", `^\d+ drew`},
	} {
		t.Run(name, func(t *testing.T) {
			dir := folderOf(t, "gen.py", "import random, sys\n"+c.check+show)
			g := takenOver{Program: build(t, open(t, program.Config{}), program.Source{Text: c.command, Dir: dir, Role: program.Generator})}
			inputs := g.inputs(t, 1, 3)
			for _, input := range inputs {
				if !regexp.MustCompile(c.want).MatchString(input) || countDistinct(inputs) != 3 {
					t.Fatalf("got %q, want distinct matches of %s", inputs, c.want)
				}
			}
		})
	}
}

func TestGeneratorThatFailsOnSomeSeedsIsReported(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "gen.py", "import random, sys\nassert len(sys.argv) < 2 or int(sys.argv[1]) % 2\nprint(random.random())")
	g := build(t, open(t, program.Config{}), program.Source{Text: "gen.py", Dir: dir, Role: program.Generator})
	drawer := gen.NewDrawer[string](g.Generator())
	defer drawer.Close()
	var err error
	for i := uint64(0); i < 20 && err == nil; i++ {
		_, err = drawer.Draw(t.Context(), gen.Case{Seed: 1, Index: i})
	}
	wantError(t, err, "its last argument was the seed")
}
