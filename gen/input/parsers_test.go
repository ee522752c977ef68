package input

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

// textFormat is a problem's parser and generator, with the input's type hidden.
type textFormat struct {
	name  string
	clean func(text string) (string, error)
	gen   gopter.Gen
}

func formatOf[T fmt.Stringer](name string, parse func(string) (T, error), g gopter.Gen) textFormat {
	return textFormat{
		name: name,
		clean: func(text string) (string, error) {
			value, err := parse(text)
			return value.String(), err
		},
		gen: gen.Custom(func(s *gen.Source) string { return gen.Draw[T](s, g).String() }),
	}
}

var textFormats = []textFormat{
	formatOf("alphametic", ParseAlphametic, GenAlphametic()),
	formatOf("bloxorz", ParseBloxorz, GenBloxorz()),
	formatOf("buses", ParseBuses, GenBuses()),
	formatOf("floodit", ParseFloodIt, GenFloodIt()),
	formatOf("knight", ParseKnight, GenKnight()),
	formatOf("mayan", ParseMayan, GenMayan()),
	formatOf("milkweed", ParseMilkweed, GenMilkweed()),
	formatOf("powercows", ParsePowerCows, GenPowerCows()),
	formatOf("rewrite", ParseRewrite, GenRewrite()),
	formatOf("squares", ParseSquares, GenSquares()),
	formatOf("sudoku", ParseSudoku, GenSudoku()),
	formatOf("weather", ParseWeather, GenWeather()),
}

// samples draws inputs from the two tiers in turn.
func (f textFormat) samples(tb testing.TB, count uint64) (texts []string) {
	tb.Helper()
	drawer := gen.NewDrawer[string](f.gen)
	defer drawer.Close()
	for i := range count {
		text, err := drawer.Draw(tb.Context(), gen.Case{Seed: 1, Index: 10 * i, Full: i%2 == 1})
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, text)
	}
	return texts
}

func TestWhiteSpaceReadsAsClean(t *testing.T) {
	for _, format := range textFormats {
		for _, want := range format.samples(t, 40) {
			for style, text := range map[string]string{
				"clean":            want,
				"CRLF":             strings.ReplaceAll(want, "\n", "\r\n"),
				"tabs":             strings.ReplaceAll(want, " ", "\t"),
				"blank lines":      "\n" + strings.ReplaceAll(want, "\n", "\n\n"),
				"padded lines":     strings.ReplaceAll(want, "\n", " \t\n  "),
				"no final newline": strings.TrimSuffix(want, "\n"),
			} {
				if got, err := format.clean(text); err != nil || got != want {
					t.Fatalf("%s, %s: %q reads as %q, %v", format.name, style, text, got, err)
				}
			}
		}
	}
}

func TestDamageIsReportedWithItsLine(t *testing.T) {
	for _, format := range textFormats {
		for _, clean := range format.samples(t, 40) {
			lines := strings.Count(clean, "\n")
			lastWord := strings.LastIndexAny(strings.TrimSpace(clean), " \n") + 1
			for damage, test := range map[string]struct {
				text string
				line int
			}{
				"empty":           {"", 1},
				"truncated":       {clean[:lastWord], lines},
				"junk before":     {"\x00" + clean, 1},
				"junk at the end": {clean[:lastWord] + "é\n", lines},
				"junk after":      {clean + "junk\n", lines + 1},
			} {
				want := fmt.Sprintf("line %d, ", test.line)
				if _, err := format.clean(test.text); err == nil || !strings.HasPrefix(err.Error(), want) {
					t.Fatalf("%s, %s: %q gives the error %v; want %q", format.name, damage, test.text, err, want)
				}
			}
		}
	}
}

// FuzzParsers checks that any text either gets a short, printable error with a
// line, or reads as an input whose own text reads the same.
func FuzzParsers(f *testing.F) {
	for i, format := range textFormats {
		for _, text := range format.samples(f, 4) {
			f.Add(uint8(i), text)
		}
	}
	placed := regexp.MustCompile(`^line [1-9]\d*, column [1-9]\d*: \PC{1,400}$`)
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		format := textFormats[int(which)%len(textFormats)]
		clean, err := format.clean(text)
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("%s: %q gives the error %q", format.name, text, err)
			}
			return
		}
		if again, err := format.clean(clean); err != nil || again != clean {
			t.Fatalf("%s: %q reads as %q, and that as %q, %v", format.name, text, clean, again, err)
		}
	})
}
