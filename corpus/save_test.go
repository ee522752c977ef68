package corpus

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func wantFiles(t *testing.T, folder string, count int) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	// On Windows the lock file stays.
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return runtime.GOOS == "windows" && entry.Name() == ".duipai.lock" })
	if err != nil || len(entries) != count {
		t.Errorf("the folder holds %v, %v; want %d files", entries, err, count)
	}
}

func TestSaveNeverOverwrites(t *testing.T) {
	folder, first := t.TempDir(), Case{Input: "1\n", Answer: "first", Answered: true}
	save(t, folder, first)
	path, added, err := Save(folder, Case{Input: "1\n", Answer: "second", Answered: true, Original: "11\n"})
	if added || err != nil {
		t.Errorf("added = %v, %v", added, err)
	}
	wantCase(t, path, first)
	wantFiles(t, folder, 3)
}

func TestRemoveTakesEveryFileOfOneCase(t *testing.T) {
	folder := t.TempDir()
	save(t, folder, Case{Input: "kept"})
	path := save(t, folder, Case{Input: "1", Answered: true, Original: "2"}) + ".in"
	put(t, strings.TrimSuffix(path, ".in")+".got", "3")
	must(t, Remove(path))
	if Remove(path) == nil {
		t.Error("removed a case twice")
	}
	wantFiles(t, folder, 2)
}

func TestLeftoversOfAKilledWriterAreNotAdopted(t *testing.T) {
	folder, c := t.TempDir(), Case{Input: "1\n"}
	for _, name := range []string{hash(c.Input) + ".ans", hash(c.Input) + ".orig", hash(c.Input) + draftMark, ".duipai.tmp", ".duipai.lock"} {
		put(t, filepath.Join(folder, name), "stale")
	}
	wantCase(t, save(t, folder, c)+".in", c)
	wantFiles(t, folder, 2)
}

func TestDrafts(t *testing.T) {
	c := Case{Input: "1\n", Answer: "2\n", Answered: true}
	draft := func(folder string) func(bool) {
		path, settle, err := SaveDraft(folder, c)
		must(t, err)
		wantCase(t, path, c)
		return settle
	}
	for name, test := range map[string]struct {
		events func(folder string)
		files  int
	}{
		"replaced":        {func(f string) { draft(f)(true) }, 0},
		"not replaced":    {func(f string) { draft(f)(false) }, 3},
		"saved before":    {func(f string) { save(t, f, c); draft(f)(true) }, 3},
		"saved since":     {func(f string) { settle := draft(f); save(t, f, c); settle(true) }, 3},
		"drafted since":   {func(f string) { settle := draft(f); draft(f); settle(true) }, 3},
		"of a killed run": {func(f string) { draft(f); draft(f)(true) }, 3},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			test.events(folder)
			wantFiles(t, folder, test.files)
		})
	}
}

func TestRacingDraftsNeverTakeBackASavedCase(t *testing.T) {
	folder := t.TempDir()
	for round := range 150 {
		c := Case{Input: fmt.Sprint(round), Answer: "answer", Answered: true, Notes: Notes{Verdict: "wrong-answer"}}
		var writers sync.WaitGroup
		for range 2 {
			writers.Go(func() {
				_, settle, err := SaveDraft(folder, c)
				if settle(true); err != nil {
					t.Error(err)
				}
			})
		}
		time.Sleep(time.Duration(round) * 5 * time.Microsecond) // to meet the drafts at every stage
		stem := save(t, folder, c)
		writers.Wait()
		wantCase(t, stem+".in", c)
	}
	wantFiles(t, folder, 3*150)
}

func TestOneOfRacingWritersWinsWhole(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	var wins atomic.Int32
	for writer := range 6 {
		writers.Go(func() {
			for i := range 30 {
				name := fmt.Sprint(writer)
				c := Case{Input: fmt.Sprint(i), Answer: name, Answered: true, Notes: Notes{Candidate: name}}
				path, added, err := Save(folder, c)
				if err != nil {
					t.Error(err)
				}
				if added {
					wins.Add(1)
					defer wantCase(t, path, c)
				}
			}
		})
	}
	if writers.Wait(); wins.Load() != 30 {
		t.Errorf("30 cases were added %d times", wins.Load())
	}
}

func numbered(i int) Case {
	text := strings.Repeat(fmt.Sprintln(i), 5000)
	return Case{Input: text, Answer: text, Answered: true, Original: "0" + text, Notes: Notes{Detail: fmt.Sprint(i)}}
}

// TestMain makes the test binary a writer of a bounded number of cases, when asked.
func TestMain(m *testing.M) {
	folder := os.Getenv("CORPUS_TEST_WRITE_TO")
	if folder == "" {
		os.Exit(m.Run())
	}
	for i := range 2000 {
		_, added, err := Save(folder, numbered(i))
		if err != nil {
			panic(err)
		}
		if added {
			fmt.Println(i)
		}
	}
}

func TestWritersKilledWhileSaving(t *testing.T) {
	folder := t.TempDir()
	var killers sync.WaitGroup
	for range 2 {
		killers.Go(func() {
			for round := range 8 {
				killWriter(t, folder, time.Duration(round)*130*time.Microsecond)
			}
		})
	}
	killers.Wait()
	paths, err := List(folder)
	if err != nil || len(paths) < 16 {
		t.Fatalf("%d cases, %v", len(paths), err)
	}
	for i := range paths {
		wantCase(t, filepath.Join(folder, hash(numbered(i).Input)+".in"), numbered(i))
	}
	next := numbered(len(paths))
	wantCase(t, save(t, folder, next)+".in", next)
	wantFiles(t, folder, 4*(len(paths)+1))
}

func killWriter(t *testing.T, folder string, after time.Duration) {
	writer := exec.CommandContext(t.Context(), os.Args[0])
	writer.Env = append(os.Environ(), "CORPUS_TEST_WRITE_TO="+folder)
	saved, err := writer.StdoutPipe()
	if err == nil {
		err = writer.Start()
	}
	if err != nil {
		t.Error(err)
		return
	}
	if !bufio.NewScanner(saved).Scan() {
		t.Error("the writer saved nothing")
	}
	time.Sleep(after)
	_ = writer.Process.Kill()
	_ = writer.Wait()
}
