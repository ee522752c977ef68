package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestRecipes(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "machines.md"))
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```sh\n(# sh parallel.sh .*?)```").FindSubmatch(manual)
	if recipe == nil {
		t.Fatal("the manual has no recipe for GNU parallel")
	}
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", "recipes"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs": needs},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir) // parallel keeps its state there
			env.Values["t"] = env.T()
			return os.WriteFile(filepath.Join(env.WorkDir, "parallel.sh"), recipe[1], 0o666)
		},
	})
}

func TestShardsSplitOneSeedExactly(t *testing.T) {
	const cases, shards = 50, 3
	judged := func(flags ...string) (indices []int) {
		args := []string{"run", "knight", "-v", "--seed", "7", "-n", strconv.Itoa(cases), "--corpus", t.TempDir()}
		output, err := exec.Command("duipai", append(args, flags...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		for _, line := range regexp.MustCompile(`(?m)^\s*case (\d+): `).FindAllSubmatch(output, -1) {
			index, _ := strconv.Atoi(string(line[1]))
			indices = append(indices, index)
		}
		return indices
	}
	whole, parts := map[int]int{}, map[int]int{}
	for _, index := range judged() {
		whole[index]++
	}
	for shard := range shards {
		for _, index := range judged("--shard", strconv.Itoa(shard)+"/"+strconv.Itoa(shards)) {
			if parts[index]++; index%shards != shard {
				t.Errorf("shard %d ran case %d", shard, index)
			}
		}
	}
	if len(whole) != cases || !maps.Equal(whole, parts) {
		t.Errorf("times each case ran, whole: %v\nand in shards: %v", whole, parts)
	}
}
