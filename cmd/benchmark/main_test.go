package main

import (
	"errors"
	"strings"
	"testing"
)

func TestLinesSayWhatWasMeasured(t *testing.T) {
	r := row{name: "a", floor: 2}
	for _, c := range []struct {
		measured result
		err      error
		want     string
	}{
		{result{50, 1500, perSecond}, nil, "| 50.0 cases/s | 1,500 cases/s | 30.00× | 2× |"},
		{result{30, 20, milliseconds}, nil, "| 30.0 ms | 20.0 ms | 1.50× | 2×, **missed** |"},
		{result{}, need("no-such-compiler"), "| skipped: no-such-compiler is not installed | | 2× |"},
		{result{}, errors.New("broken"), "| failed | | 2× |"},
	} {
		if got := r.line(c.measured, c.err); !strings.HasSuffix(got, c.want) || strings.Count(got, "|") != 8 {
			t.Errorf("got %q, want seven cells that end in %q", got, c.want)
		}
	}
}

func TestSidesAlternateAndGiveTheirMedians(t *testing.T) {
	figures := []float64{9, 10, 1, 30, 2, 20}
	next := func() (figure float64, _ error) { figure, figures = figures[0], figures[1:]; return figure, nil }
	if got, err := compare(3, perSecond, next, next); got != (result{2, 20, perSecond}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRowsAreChosenByName(t *testing.T) {
	if chosen, err := choose([]string{"java", "solve"}); len(chosen) != 7 || chosen[0].name != "java" || err != nil {
		t.Errorf("got %d rows, %v", len(chosen), err)
	}
	if _, err := choose([]string{"jav"}); err == nil || !strings.Contains(err.Error(), "java") {
		t.Errorf("got %v, want the list of rows", err)
	}
}
