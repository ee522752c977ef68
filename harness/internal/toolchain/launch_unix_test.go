//go:build unix

package toolchain

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestStoppedBuildLeavesNothing(t *testing.T) {
	for _, how := range []string{"cancel", "time limit"} {
		t.Run(how, func(t *testing.T) {
			r := echoing(t, "hi")
			cache := t.TempDir()
			t.Setenv("DUIPAI_CACHE", cache)
			// The compiler's child holds a pipe open for as long as it lives.
			pipe := filepath.Join(r.Dir, "pipe")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			r.Languages = standIn(`touch "$TMPDIR/half"; (echo "$TMPDIR/half"; sleep 20; echo survived) >pipe & wait`)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if how == "time limit" {
				r.TimeLimit = time.Second
			}
			result := make(chan error, 1)
			go func() {
				_, err := Build(ctx, r)
				result <- err
			}()
			child, err := os.Open(pipe)
			if err != nil {
				t.Fatal(err)
			}
			defer child.Close()
			first := make([]byte, 4096)
			n, _ := child.Read(first)
			if how == "cancel" {
				cancel()
			}
			if err := <-result; err == nil || errors.Is(err, context.Canceled) != (how == "cancel") || !strings.Contains(err.Error(), how) {
				t.Errorf("got the error %v", err)
			}
			if rest, _ := io.ReadAll(child); len(rest) > 0 {
				t.Errorf("the compiler's child %s", rest)
			}
			left, _ := os.ReadDir(filepath.Join(cache, "builds"))
			if temporary := strings.TrimSpace(string(first[:n])); len(left) > 0 || stamp(temporary) != "" {
				t.Errorf("%v or %s is left", left, temporary)
			}
		})
	}
}

func TestLongMessageIsCut(t *testing.T) {
	r := echoing(t, "hi")
	r.Languages = standIn(`echo first; yes | head -c 1000000; exit 1`)
	_, err := Build(t.Context(), r)
	if err == nil || !strings.Contains(err.Error(), "first") || len(err.Error()) > 2*maxMessageBytes {
		t.Errorf("got %.100v", err)
	}
}

func TestHeaderAboveALinkedFolder(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	r := files{"real/src/a.c": strings.Replace(helloC, "word.h", "../word.h", 1)}.request(t, "link/a.c")
	if err := os.Symlink("real/src", filepath.Join(r.Dir, "link")); err != nil {
		t.Fatal(err)
	}
	for _, word := range []string{"old", "new"} {
		files{"real/word.h": "#define WORD \"" + word + "\""}.in(t, r.Dir)
		wantOutput(t, r, word)
	}
}
