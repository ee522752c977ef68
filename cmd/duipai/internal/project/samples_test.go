package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// write makes the current folder a new one. A file is NAME, or NAME=TEXT.
func write(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for _, file := range files {
		name, text, hasText := strings.Cut(file, "=")
		if !hasText {
			text = "main " + name
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFindSamples(t *testing.T) {
	for _, c := range []struct{ files, more, want string }{ // the solution is the first file
		{"sol.cpp 1.in 1.out 2.in 2.ans 2.out 3.in", "", "1.in:1.out 2.in:2.ans"},
		{"main.cpp test/sample-1.in test/sample-1.out", "", "test/sample-1.in:test/sample-1.out"},
		{"a.cpp in1.txt ans1.txt in2.txt out2.txt", "", "in1.txt:ans1.txt in2.txt:out2.txt"},
		{"sol.cpp SUM.INP SUM.OUT", "", "SUM.INP:SUM.OUT"},
		{"SUM.cpp Test01/SUM.INP Test01/SUM.OUT", "", "Test01/SUM.INP:Test01/SUM.OUT"},
		{"sol.py input/input00.txt output/output00.txt", "", "input/input00.txt:output/output00.txt"},
		{"sol.py sample.in", "", "sample.in:"},
		{"A.cpp B.cpp A_1.in A_1.ans B_1.in B_1.ans 1.in 1.out", "", "A_1.in:A_1.ans"},
		{"A.cpp B.cpp A_input0.txt A_output0.txt B_input0.txt B_output0.txt", "", "A_input0.txt:A_output0.txt"},
		{"A.cpp A2.cpp A2_1.in A2_1.ans tests/A/1.in tests/A/1.out tests/A2/1.in tests/A2/1.out", "", "tests/A/1.in:tests/A/1.out"},
		{"tree.cpp game.cpp tree1.in tree1.ans game1.in game1.ans", "", "tree1.in:tree1.ans"},
		{"sol.cpp B1.in B1.out corpus/sol/1.in corpus/sol/1.ans", "", ""},

		// What programs leave behind.
		{"sol.cpp in.txt out.txt ans.txt data.in data.out sol.in sol.out", "", ""},
		{"sol.cpp 1.in 1.out 2.in 2.out", "s.sh=./gen > 1.in; ./sol < 1.in > 1.out", "2.in:2.out"},
		{"sol.cpp 1.in 1.out 2.in 2.ans", "s.sh=./sol < $i.in > $i.out", "2.in:2.ans"},
		{"sol.cpp 1.in 1.out", `sol.cpp=main() { freopen("1.out", "w", stdout); }`, ""},
		{"sol.cpp SUM.INP SUM.OUT", `sol.cpp=main() { freopen(TASK ".OUT", "w", stdout); }`, ""},
		{"sol.cpp tests/1.in tests/1.out", "s.sh=./sol < tests/$i.in > tests/$i.out", ""},
		{"a.cpp sample1.in", "sample1.out=\x7fELF", "sample1.in:"},
	} {
		t.Run(c.files, func(t *testing.T) {
			files := strings.Fields(c.files)
			if c.more != "" {
				files = append(files, c.more)
			}
			write(t, files...)
			var got []string
			for _, sample := range FindSamples(".", files[0]) {
				got = append(got, filepath.ToSlash(sample.InputFile+":"+sample.AnswerFile))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSamplesOfEditors(t *testing.T) {
	const test = "\x82\xa5input\xa31 2\xa6output\xa13" // in MessagePack
	for _, file := range []string{
		`.cph/.A.cpp_0123abcd.prob={"tests": [{"input": "1 2\r\n", "output": "3", "id": 7}, {"input": "", "output": ""}]}`,
		`.cph/A.cpp_0123abcd.prob={"tests": [{"input": "1 2", "output": "3\n"}]}`,
		"A.testcases=\x81\x00" + test,
		"testcases/A.testcases=\x91" + test,
	} {
		t.Run("", func(t *testing.T) {
			write(t, "A.cpp", "B.cpp", file)
			samples := FindSamples(".", "A.cpp")
			if len(samples) != 1 || samples[0].Input != "1 2\n" || samples[0].Answer != "3\n" {
				t.Errorf("%q gives %q", file, samples)
			}
			if others := FindSamples(".", "B.cpp"); len(others) > 0 {
				t.Errorf("%q gives another problem %q", file, others)
			}
		})
	}
}

func TestFindTests(t *testing.T) {
	write(t, "sol.cpp", "input.txt", "output.txt", "vn/01/SUM.INP", "vn/01/SUM.OUT", "ac/in/x.txt", "ac/out/x.txt", "p/01", "p/01.a", "r/7/input.txt", "r/7/output.txt")
	for path, want := range map[string]string{
		"input.txt":     "input.txt:",
		"vn":            "vn/01/SUM.INP:vn/01/SUM.OUT",
		"vn/01/SUM.INP": "vn/01/SUM.INP:vn/01/SUM.OUT",
		"ac":            "ac/in/x.txt:ac/out/x.txt",
		"ac/in/x.txt":   "ac/in/x.txt:ac/out/x.txt",
		"p":             "p/01:p/01.a",
		"r":             "r/7/input.txt:r/7/output.txt",
	} {
		tests, err := FindTests(filepath.FromSlash(path))
		if err != nil || len(tests) != 1 || filepath.ToSlash(tests[0].InputFile+":"+tests[0].AnswerFile) != want {
			t.Errorf("%s: got %q, %v; want %s", path, tests, err, want)
		}
	}
}
