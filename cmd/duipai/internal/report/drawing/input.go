package drawing

import (
	"context"
	"fmt"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/gen/spec"
)

const (
	maxInputBytes = 64 << 10
	maxFigures    = 6
	maxLabels     = 2000 // in all the figures of one input
)

// Input draws an input of a built-in problem or else of a spec, as far as its shape is known.
func Input(problem string, description *spec.Spec, text string) []Figure {
	if len(text) > maxInputBytes {
		return nil
	}
	if figures := builtIn(problem, text); figures != nil || description == nil {
		return figures
	}
	return each(description.Shapes(context.Background(), text), func(_ int, shape spec.Shape) Figure {
		if shape.Cells != nil {
			return grid(shape.Cells)
		}
		return graph(shape)
	})
}

// each draws the first few parts of an input, and says how many are left.
func each[T any](parts []T, draw func(number int, part T) Figure) (figures []Figure) {
	labels := 0
	for i, part := range parts {
		if i == maxFigures || labels > maxLabels {
			return append(figures, Figure{Caption: fmt.Sprintf("%d more not drawn", len(parts)-i)})
		}
		figures = append(figures, draw(i+1, part))
		labels += len(figures[i].Labels)
	}
	return figures
}

// short makes a user's value fit a label.
func short(value string) string {
	const most = 20 // an int64 is whole
	if letters := []rune(value); len(letters) > most {
		value = string(letters[:most-1]) + "…"
	}
	return report.Line(value)
}
