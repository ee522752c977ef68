package spec_test

import (
	"path"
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

// mustDrawLegalInputs returns some inputs of a spec.
func mustDrawLegalInputs(t *testing.T, text string) (inputs []string) {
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
		inputs = append(inputs, input)
	}
	return inputs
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
		var samples []spec.Sample
		for _, text := range []string{first, second} {
			if text != "" {
				samples = append(samples, spec.Sample{Name: "in", Text: text})
			}
		}
		text, err := spec.Draft(t.Context(), statement, samples)
		if err != nil {
			return
		}
		s, err := spec.Parse("draft", text)
		if err != nil || !utf8.ValidString(text) || strings.Contains(text, "\x1b") {
			t.Fatalf("%v in %q", err, text)
		}
		for _, sample := range samples {
			if _, complaint, _ := s.Validate(t.Context(), sample.Text); complaint != "" {
				t.Fatalf("%s refuses %q: %s", text, sample.Text, complaint)
			}
		}
	})
}
