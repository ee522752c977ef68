package program_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/program"
)

func TestAGeneratorsLinesEndInLF(t *testing.T) {
	echo := build(t, open(t, program.Config{}), program.Source{Text: "cmd /c echo {seed}", Role: program.Generator})
	drawer := gen.NewDrawer[string](echo.Generator())
	defer drawer.Close()
	input, err := drawer.Draw(t.Context(), gen.Case{Seed: 1})
	if err != nil || !strings.HasSuffix(input, "\n") || strings.Contains(input, "\r") {
		t.Errorf("got %q, %v", input, err)
	}
}
