package corpus

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

func save(t *testing.T, folder string, c Case) (stem string) {
	t.Helper()
	path, _, err := Save(folder, c)
	must(t, err)
	return strings.TrimSuffix(path, ".in")
}

func wantCase(t *testing.T, path string, want Case) {
	t.Helper()
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("Load(%s) = %+v, %v; want %+v", path, got, err, want)
	}
}

func TestCasesComeBackByteForByte(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "folder")
	for _, c := range []Case{
		{},
		{Input: "silent\n", Answered: true},
		{Input: "\ufeff1\r\n\xff", Answer: "\ufeff2\r\n", Answered: true, Original: "3\r\n"},
		{Input: "4", Notes: Notes{Verdict: "wrong-answer", Flaky: true, Origin: &Origin{Seed: 1<<64 - 1, Index: 7}}},
	} {
		wantCase(t, save(t, folder, c)+".in", c)
	}
}

func TestListIsSmallestFirst(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.in": "123", "b.in": "1", "c.in": "1", "b.ans": "", "._a.in": ""} {
		put(t, filepath.Join(folder, name), text)
	}
	must(t, os.Mkdir(filepath.Join(folder, "subtest.in"), 0o777))
	want := []string{filepath.Join(folder, "b.in"), filepath.Join(folder, "c.in"), filepath.Join(folder, "a.in")}
	if got, err := List(folder); err != nil || !slices.Equal(got, want) {
		t.Errorf("List = %v, %v", got, err)
	}
	if got, err := List(filepath.Join(folder, "missing")); err != nil || len(got) > 0 {
		t.Errorf("List of a missing folder = %v, %v", got, err)
	}
}

func TestOutServesForAns(t *testing.T) {
	stem := filepath.Join(t.TempDir(), "01")
	put(t, stem+".in", "1\n")
	wantCase(t, stem+".in", Case{Input: "1\n"})
	put(t, stem+".out", "out\n")
	wantCase(t, stem+".in", Case{Input: "1\n", Answer: "out\n", Answered: true})
	put(t, stem+".ans", "ans\n")
	wantCase(t, stem+".in", Case{Input: "1\n", Answer: "ans\n", Answered: true})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text))
			must(t, err)
			return encoded
		}
	}
	for name, convert := range map[string]func(string) string{
		"CRLF": crlf, "BOM": func(text string) string { return "\ufeff" + text },
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			c := Case{Input: "2\n对 拍\n", Answer: "é\n", Answered: true}
			stem := filepath.Join(t.TempDir(), "sample")
			put(t, stem+".in", convert(c.Input))
			put(t, stem+".out", convert(c.Answer))
			wantCase(t, stem+".in", c)

			c.Notes.Verdict = "wrong-answer"
			stem = save(t, t.TempDir(), c)
			for _, extension := range []string{".in", ".ans", ".json"} {
				text, _, err := readFile(stem + extension)
				must(t, err)
				put(t, stem+extension, convert(text))
			}
			wantCase(t, stem+".in", c)
		})
	}
}

func TestUnreadableCasesAreNamedAndKept(t *testing.T) {
	for _, damage := range []struct{ extension, text, want string }{
		{".in", "1 2", "is damaged"},
		{".json", `{"version": 1, "verd`, "is damaged"},
		{".json", "", "is damaged"},
		{".json", "{}", "has no version"},
		{".json", `{"verdict": [], "version": 2}`, "format version 2"},
	} {
		folder, c, other := t.TempDir(), Case{Input: "1 2 3\n"}, Case{Input: "4\n"}
		stem, otherStem := save(t, folder, c), save(t, folder, other)
		put(t, stem+damage.extension, damage.text)
		_, loading := Load(stem + ".in")
		_, _, saving := Save(folder, c)
		for _, err := range []error{loading, saving} {
			if err == nil || !strings.Contains(err.Error(), stem+damage.extension) || !strings.Contains(err.Error(), damage.want) {
				t.Errorf("%+v: error %v", damage, err)
			}
		}
		if text, _, _ := readFile(stem + damage.extension); text != damage.text {
			t.Errorf("%+v: overwritten with %q", damage, text)
		}
		wantCase(t, otherStem+".in", other)
	}
}
