package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
)

const tableHead = "| row | work | against | baseline | ours | ratio | floor |\n|---|---|---|--:|--:|--:|--:|"

type unit string

const (
	perSecond    unit = "cases/s"
	milliseconds unit = "ms"
	megabytes    unit = "MB"
)

func (u unit) format(figure float64) string {
	if figure < 100 {
		return fmt.Sprintf("%.1f %s", figure, u)
	}
	return fmt.Sprintf("%s %s", humanize.Comma(int64(math.Round(figure))), u)
}

type result struct {
	baseline, ours float64
	unit           unit
}

// ratio is above 1 where ours is better.
func (r result) ratio() float64 {
	if r.unit == perSecond {
		return r.ours / r.baseline
	}
	return r.baseline / r.ours
}

// A skip is the reason why a row cannot be measured here.
type skip string

func (s skip) Error() string { return string(s) }

func (r row) line(measured result, err error) string {
	start, floor := fmt.Sprintf("| `%s` | %s | %s |", r.name, r.work, r.baseline), "none"
	if r.floor > 0 {
		floor = fmt.Sprintf("%g×", r.floor)
	}
	if reason, skipped := errors.AsType[skip](err); skipped {
		return fmt.Sprintf("%s | skipped: %s | | %s |", start, reason, floor)
	} else if err != nil {
		return fmt.Sprintf("%s | failed | | %s |", start, floor)
	}
	if measured.ratio() < r.floor {
		floor += ", **missed**"
	}
	return fmt.Sprintf("%s %s | %s | %.2f× | %s |", start, measured.unit.format(measured.baseline), measured.unit.format(measured.ours), measured.ratio(), floor)
}

// A probe takes one measurement.
type probe func() (float64, error)

// medians takes the probes in turn, so that a change in the machine's load meets them all.
func medians(rounds int, probes ...probe) ([]float64, error) {
	samples := make([][]float64, len(probes))
	for range rounds {
		for i, measure := range probes {
			figure, err := measure()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], figure)
		}
	}
	middle := make([]float64, len(probes))
	for i, figures := range samples {
		slices.Sort(figures)
		middle[i] = (figures[(rounds-1)/2] + figures[rounds/2]) / 2
	}
	return middle, nil
}

func compare(rounds int, u unit, baseline, ours probe) (result, error) {
	middle, err := medians(rounds, baseline, ours)
	if err != nil {
		return result{}, err
	}
	return result{middle[0], middle[1], u}, nil
}
