package spec_test

import (
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

type draftCase struct {
	name, statement, want string
	samples               []spec.Sample
}

func draftCases(t testing.TB) (cases []draftCase) {
	archive, err := txtar.ParseFile("testdata/drafts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var c draftCase
	for _, file := range archive.Files {
		switch path.Base(file.Name) {
		case "statement":
			c.statement = string(file.Data)
		case "want":
			c.name, c.want = path.Dir(file.Name), string(file.Data)
			cases, c = append(cases, c), draftCase{}
		default:
			c.samples = append(c.samples, spec.Sample{Name: file.Name, Text: string(file.Data)})
		}
	}
	return cases
}

func mustDrawLegalInputs(t *testing.T, text string) {
	t.Helper()
	s, err := spec.Parse("spec", text)
	if err != nil {
		t.Fatal(err)
	}
	drawer := gen.NewDrawer[string](s.Gen())
	defer drawer.Close()
	for i := range uint64(30) {
		input, err := drawer.Draw(t.Context(), gen.Case{Seed: 1, Index: 7 * i})
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		if _, complaint, _ := s.Validate(t.Context(), input); complaint != "" {
			t.Fatalf("%s refuses its own %q: %s", text, input, complaint)
		}
	}
}

func TestDrafts(t *testing.T) {
	asSaved := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n") }
	for _, c := range draftCases(t) {
		t.Run(c.name, func(t *testing.T) {
			got, err := spec.Draft(t.Context(), c.statement, c.samples)
			if err != nil || got != c.want {
				t.Fatalf("got %v\n%swant\n%s", err, got, c.want)
			}
			mustDrawLegalInputs(t, got)
			for i := range c.samples {
				c.samples[i].Text = asSaved(c.samples[i].Text)
			}
			got, err = spec.Draft(t.Context(), asSaved(c.statement), c.samples)
			if err != nil || got != c.want {
				t.Errorf("with CRLF and a byte order mark, got %v\n%s", err, got)
			}
		})
	}
}

func TestDraftRefusals(t *testing.T) {
	for _, c := range []struct {
		statement string
		samples   []string
		want      string
	}{
		{"1 <= n <= 9", nil, "no format block; give a sample"},
		{"N\nA_1\n:\nA_M", nil, "not among the values above it"},
		{"", []string{"9\n1 2\n", "9\n1 2\n70 8 9\n60\n50 1 1 1\n40 3\n30 1 1 1 1\n"}, "stuck at line 3 of in"},
		{"", []string{" \n"}, "in is empty"},
		{"", []string{"1\xff\n"}, "not UTF-8"},
		{"", []string{strings.Repeat("1\n", 1<<20)}, "over 1 MiB"},
		{strings.Repeat("N\n", 1<<16), nil, "over 64 KiB"},
		{strings.Repeat("1 <= n <= 9\n", 201), nil, "more than 200 sentences"},
	} {
		var samples []spec.Sample
		for _, text := range c.samples {
			samples = append(samples, spec.Sample{Name: "in", Text: text})
		}
		got, err := spec.Draft(t.Context(), c.statement, samples)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %q and %v, want an error with %q", got, err, c.want)
		}
	}
}

func FuzzDraft(f *testing.F) {
	for _, c := range draftCases(f) {
		c.samples = append(c.samples, spec.Sample{}, spec.Sample{})
		f.Add(c.statement, c.samples[0].Text, c.samples[1].Text)
	}
	f.Fuzz(func(t *testing.T, statement, first, second string) {
		checkDraft(t, statement, first, second)
	})
}

// checkDraft wants either an error, or a printable spec that reads the samples.
func checkDraft(t *testing.T, statement string, inputs ...string) {
	var samples []spec.Sample
	for _, text := range inputs {
		if text != "" {
			samples = append(samples, spec.Sample{Name: "in", Text: text})
		}
	}
	text, err := spec.Draft(t.Context(), statement, samples)
	if err != nil {
		return
	}
	if err := spec.ReadsAll(t.Context(), text, samples); err != nil || !utf8.ValidString(text) || strings.Contains(text, "\x1b") {
		t.Fatalf("%v in %q", err, text)
	}
}

// scrambler returns a function that replaces, inserts and deletes a few tokens of a text, with tokens of the others.
// That reaches further into a parser than the changes of single bytes that fuzzing begins with.
func scrambler(texts []string) func(string) string {
	random, token := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`(?s)\w+|\.\.\.|.`)
	all := token.FindAllString(strings.Join(texts, "\n"), -1)
	return func(text string) string {
		tokens := token.FindAllString(text, -1)
		for range 1 + random.IntN(4) {
			at, from := random.IntN(len(tokens)+1), random.IntN(len(all)-3)
			tokens = slices.Replace(tokens, at, min(at+random.IntN(4), len(tokens)), all[from:from+random.IntN(4)]...)
		}
		return strings.Join(tokens, "")
	}
}

func TestScrambledStatements(t *testing.T) {
	cases := slices.DeleteFunc(draftCases(t), func(c draftCase) bool { return c.statement == "" })
	var statements []string
	for _, c := range cases {
		statements = append(statements, c.statement)
	}
	scramble := scrambler(statements)
	for i := range 150 {
		c := cases[i%len(cases)]
		checkDraft(t, scramble(c.statement), append(c.samples, spec.Sample{})[0].Text)
	}
}
