package roles

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const solver = "int main() { scanf(); }"

// write makes a folder. A file is NAME, or NAME=TEXT.
func write(t *testing.T, files []string) {
	t.Chdir(t.TempDir())
	for _, file := range files {
		name, text, hasText := strings.Cut(file, "=")
		if !hasText {
			text = solver + " rand();"
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPick(t *testing.T) {
	for _, c := range []struct {
		files     string
		more      []string
		problem   string
		candidate string
		reference string
		want      string // the picks in the order of the roles, or ? and the answers to a doubt
	}{
		{files: "sol.cpp brute.py gen.cpp notes.cpp", want: "sol.cpp brute.py gen.cpp"},
		{files: "sol.cpp sol2.cpp brute.cpp brute_old.cpp gen.py gen2.py", want: "sol.cpp brute.cpp gen.py"},
		{files: "Main.java BruteForce.java MakeData.java", want: "Main.java BruteForce.java MakeData.java"},
		{files: "正解.cpp 暴力.cpp 数据生成器.cpp", want: "正解.cpp 暴力.cpp 数据生成器.cpp"},
		{files: "a.cpp notes.cpp bf.cpp datamaker.cpp", want: "a.cpp bf.cpp datamaker.cpp"},
		{files: "sol.cpp brute.cpp tree.spec", want: "sol.cpp brute.cpp tree.spec"},
		{files: "sol.cpp brute.cpp gen_tree.cpp", want: "sol.cpp brute.cpp gen_tree.cpp"},
		{files: "sol.cpp stress/brute.cpp stress/gen.py other/gen.cpp", want: "sol.cpp stress/brute.cpp stress/gen.py"},

		// std takes the role that is left.
		{files: "std.cpp baoli.cpp data.cpp", want: "std.cpp baoli.cpp data.cpp"},
		{files: "std.cpp my.cpp data.cpp", want: "my.cpp std.cpp data.cpp"},
		{files: "std.cpp my.cpp baoli.cpp data.cpp", want: "my.cpp baoli.cpp data.cpp"},
		{files: "std.cpp P1234.cpp gen.cpp", want: "P1234.cpp std.cpp gen.cpp"},
		{files: "ac.cpp wa.cpp gen.cpp", want: "wa.cpp ac.cpp gen.cpp"},
		{files: "sol.cpp wrong.cpp gen.cpp", want: "wrong.cpp sol.cpp gen.cpp"},

		// Problems that share a folder.
		{files: "C.cpp D.cpp D__Good.cpp D__Generator.cpp", want: "D.cpp D__Good.cpp D__Generator.cpp"},
		{files: "Y.cpp Z.cpp Z-baoli.cpp gen.cpp", want: "Z.cpp Z-baoli.cpp gen.cpp"},
		{files: "d.cpp e.cpp gen_e.py ebf.cpp", want: "e.cpp ebf.cpp gen_e.py"},
		{files: "1.cpp 2.cpp brute2.cpp gen2.cpp", want: "2.cpp brute2.cpp gen2.cpp"},
		{files: "A.cpp A_old.cpp A_brute.cpp A_gen.cpp checker.cpp B.cpp", want: "A.cpp A_brute.cpp A_gen.cpp"},
		{files: "A.cpp A_brute.cpp A_gen.cpp B.cpp B_brute.cpp B.spec", want: "? A B"},
		{files: "A.cpp A_brute.cpp A_gen.cpp B.cpp B_brute.cpp B.spec gen.py", problem: "b", want: "B.cpp B_brute.cpp B.spec"},
		{files: "A.cpp A_brute.cpp A_gen.cpp B.cpp", problem: "b", want: "B.cpp"},
		{files: "A.cpp A_brute.cpp A_gen.cpp B.cpp", candidate: "B.cpp", want: ""},
		{files: "A.cpp B.cpp brute.cpp gen.cpp", want: "? A.cpp B.cpp"},
		{files: "A.cpp B.cpp brute.cpp gen.cpp", problem: "a", want: "A.cpp brute.cpp gen.cpp"},
		{files: "sol.cpp second.cpp brute.cpp gen.cpp", candidate: "second.cpp", want: "brute.cpp gen.cpp"},
		{files: "sol.cpp brute.cpp B_gen.cpp", want: "sol.cpp brute.cpp"},
		{files: "sol.cpp second.cpp gen.cpp", reference: "second.cpp", want: "sol.cpp gen.cpp"},
		{files: "A.cpp A_old.cpp A_gen.cpp B.cpp B_gen.cpp", reference: "A_old.cpp", want: "A.cpp A_gen.cpp"},
		{files: "Q7.cpp Q7_brute.cpp Q7_gen.cpp", more: []string{"checker.py=sys.argv"}, want: "Q7.cpp Q7_brute.cpp Q7_gen.cpp checker.py"},
		{files: "Q7.cpp Q7_brute.cpp Q7_gen.cpp Q8.cpp", more: []string{"checker.py=sys.argv"}, want: "Q7.cpp Q7_brute.cpp Q7_gen.cpp"},
		{files: "P1.cpp std.cpp gen.cpp tools/x.cpp tools/brute.cpp", more: []string{"tools/checker.py=sys.argv"}, want: "P1.cpp std.cpp gen.cpp"},
		{files: "a.cpp b.cpp bf.cpp gen.cpp", more: []string{"s.sh=g++ b.cpp\n./gen >in; ./a.out <in; ./bf <in"}, want: "b.cpp bf.cpp gen.cpp"},

		// Real doubts.
		{files: "sol.cpp main.cpp brute.cpp gen.cpp", want: "? main.cpp sol.cpp"},
		{files: "sol.cpp brute.cpp gen1.cpp gen2.cpp", want: "? gen1.cpp gen2.cpp"},
		{files: "sol.cpp other.cpp gen.cpp", want: "? - other.cpp"},

		// The text overrules the name.
		{files: "sol.py brute.py gen.py", more: []string{`checker.py=open("a.txt")`}, want: "sol.py brute.py gen.py"},
		{files: "task.py gen.py", more: []string{`chk.py=open(sys.argv[2])`}, want: "task.py gen.py chk.py"},
		{files: "sol.py brute.py", more: []string{"g.py=print(random.random())"}, want: "sol.py brute.py g.py"},
		{files: "brute.cpp gen.cpp", more: []string{`x.cpp=int main() { scanf(); system("pause"); }`, "util.cpp=int f();"}, want: "x.cpp brute.cpp gen.cpp"},
		{files: "brute.py gen.py util.py", more: []string{"x.py=import util\ninput()"}, want: "x.py brute.py gen.py"},

		// The owner's loop.
		{
			files: "a.cpp b.cpp c.cpp slow.cpp gen.cpp r.cpp", want: "b.cpp slow.cpp r.cpp",
			more: []string{"s.sh=# ./c < in\nfor ((i=1;;i++)); do\n./r $i > in\n./b < in > a\ntimeout 2 ./slow < in > c\ndiff a c || break\ndone"},
		},
		{
			files: "a.cpp b.cpp c.cpp mk.cpp", want: "c.cpp a.cpp mk.cpp",
			more: []string{"go.bat=@echo off\r\nset p=c\r\nrem b.exe\r\nmk.exe>in\r\n%p%.exe<in>my.out\r\n.\\a<in>std.out\r\nfc my.out std.out"},
		},
		{
			files: "A.cpp B.cpp sol.cpp naive.cpp gen.py", want: "B.cpp naive.cpp gen.py",
			more: []string{"t.sh=P=B\ng++ $P.cpp -o sol\ng++ naive.cpp -o n\npython3 gen.py >in\ndiff <(./sol <in) <(./n <in)"},
		},
		{
			files: "x.cpp y.cpp bl.cpp data.cpp", want: "y.cpp bl.cpp data.cpp",
			more: []string{"checker.cpp=int main(int c, char **argv) { argv[1]; system(\"data.exe\");\n// system(\"x\");\nsystem(\"y\"); system(\"bl\"); }"},
		},
		{files: "f.py g.py h.py gen.py", more: []string{"l.sh=python3 gen.py >in; python3 f.py <in >1; python3 g.py <in >2"}, want: "? f.py g.py"},
		{files: "f.py g.py h.py gen.py", more: []string{"l.sh=python3 gen.py >in; python3 f.py <in >1; python3 g.py <in >2"}, candidate: "f.py", want: "g.py gen.py"},
	} {
		t.Run(c.files, func(t *testing.T) {
			write(t, append(strings.Fields(c.files), c.more...))
			folder, err := Read([]string{".cpp", ".py", ".java"}, ".")
			if err != nil {
				t.Fatal(err)
			}
			q := Query{Problem: c.problem, Wanted: []Role{Candidate, Reference, Generator, Spec, Checker, Validator, Interactor}}
			if c.candidate != "" {
				q.Given = map[Role]string{Candidate: c.candidate}
			}
			if c.reference != "" {
				q.Given = map[Role]string{Reference: c.reference}
			}
			picks, err := folder.Pick(q)
			var got []string
			for _, pick := range picks {
				got = append(got, filepath.ToSlash(pick.Path))
			}
			if doubt, ok := errors.AsType[*Doubt](err); ok {
				for _, answer := range doubt.Answers {
					got = append(got, answer[len(answer)-1])
				}
				got, err = append([]string{"?"}, slices.Sorted(slices.Values(got))...), nil
			}
			if strings.Join(got, " ") != c.want || err != nil {
				t.Errorf("got %v, %v; want %s", got, err, c.want)
			}
		})
	}
}

func TestOfArguments(t *testing.T) {
	for args, want := range map[string]string{
		"x.cpp y.cpp z.py":           "x.cpp y.cpp z.py",
		"gen.py brute.cpp A.cpp":     "A.cpp brute.cpp gen.py",
		"std.cpp my.cpp data.cpp":    "my.cpp std.cpp data.cpp",
		"in.spec baoli.cpp std.cpp":  "std.cpp baoli.cpp in.spec",
		"sol.cpp sol2.cpp brute.cpp": "an error",
	} {
		roles, err := OfArguments(strings.Fields(args), func(Role) bool { return false })
		got := roles[Candidate] + " " + roles[Reference] + " " + roles[Generator] + roles[Spec]
		if err != nil {
			got = "an error"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestNoWordHasTwoRoles(t *testing.T) {
	words := 0
	for _, row := range roleWords {
		words += len(strings.Fields(row.words))
	}
	if words != len(rowOf) {
		t.Errorf("%d words, of which %d differ", words, len(rowOf))
	}
}
