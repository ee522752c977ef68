//go:build slow

package program_test

import (
	"testing"

	"github.com/duipai/duipai/harness/program"
)

func TestSlowWarmJava(t *testing.T) {
	t.Parallel()
	dir, _ := unpack(t, "warm_java.txtar")
	wantAlike(t, program.Config{}, dir, []likeness{
		{"Main.java state 'a b' é", "1 3 4 0.5 null", ""},
		{"Main.java close", "3 4", ""},
		{"Main.java unflushed", "kept", ""},
		{"Main.java exit", "3 4 hook", ""},
		{"Main.java halt", "exit status 3", ""},
		{"Main.java threads", "1000000 hook", ""},
		{"Main.java throw", "laterexit status 1", ""},
		{"Main.java daemon", "3 4", "leaves threads running"},
		{"Files.java", "3 3 lost", ""},
		{"Files.java exit", "3 3", ""},
		{"Legacy.java", "null", "the JDK's own properties"},
	})
	t.Run("stack trace", func(t *testing.T) {
		wantSameStderr(t, build(t, open(t, program.Config{}), program.Source{Text: "Main.java throw", Dir: dir}))
	})
	t.Run("limits", func(t *testing.T) { wantLimitsHeld(t, program.Source{Text: "Main.java misbehave", Dir: dir}) })
}

func TestSlowWarmPython(t *testing.T) {
	t.Parallel()
	dir, table := pythonZoo(t)
	wantAlike(t, program.Config{}, dir, append(table, likeness{text: "identity.py 'a b' '' é", want: "'a b', '', 'é']"}))
}
