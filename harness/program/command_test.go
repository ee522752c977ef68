package program_test

import (
	"testing"

	"github.com/duipai/duipai/harness/program"
)

const showArguments = "#!/bin/sh\nfor word; do if [ -f \"$word\" ]; then cat \"$word\"; else printf '[%s]' \"$word\"; fi; done"

func TestCommandLines(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	dir := folderOf(t, "show", showArguments, "it's a 程序", "#!/bin/sh\nprintf odd", "sub dir/n.txt", "text", "10", "chance")
	w := open(t, tight)
	for text, want := range map[string]string{
		`it's a 程序`:                        "odd",
		`"./it's a 程序" x`:                  "odd",
		`show a "b c" '' d\ e 'x|y' $HOME`: "[a][b c][][d e][x|y][$HOME]",
		`./show C:\new\table "\\host\a b"`: `[C:\new\table][\\host\a b]`,
		`show "sub dir/n.txt" 10 .`:        "text[10][.]",
		`sh show "sub dir/n.txt" 10`:       "text[10]",
		`sh -c './show a | tr a b'`:        "[b]",
	} {
		t.Run(text, func(t *testing.T) {
			wantOutput(t, solve(t, build(t, w, program.Source{Text: text, Dir: dir}), ""), want)
		})
	}
	for text, want := range map[string]string{
		"":                "no file or command",
		"sool.cpp":        "there is no file",
		"./absent":        "there is no file",
		"sh sool.py":      "sool.py",
		"my sool.cpp":     `nor a file "my sool.cpp"`,
		"show | sort":     "needs a shell",
		"show <in":        "needs a shell",
		"N=1 show":        "needs a shell",
		"show 'a":         "not closed",
		"'sub dir'":       "is a folder",
		"sub\\ dir/n.txt": "not executable",
	} {
		_, err := w.Build(t.Context(), program.Source{Text: text, Dir: dir})
		wantError(t, err, want)
	}
}

func TestIDFollowsContents(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	w := open(t, tight)
	id := func(text, script, data string) string {
		return build(t, w, program.Source{Text: text, Dir: folderOf(t, "run", "#!/bin/sh\n"+script, "n.txt", data)}).ID()
	}
	for _, text := range []string{"run n.txt", "sh run n.txt", "sh -c './run n.txt'"} {
		base := id(text, "a", "1")
		if id(text, "a", "1") != base {
			t.Errorf("%s: the folder changes the ID", text)
		}
		if id(text, "b", "1") == base || id(text, "a", "2") == base || id(text+" x", "a", "1") == base {
			t.Errorf("%s: a change leaves the ID as it was", text)
		}
	}
}
