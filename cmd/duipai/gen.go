package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/gen"
)

func genCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "gen [DIR] [NAME | FILE... | PROBLEM]",
		Short:   "Print inputs that a campaign draws",
		Example: "  duipai gen -n 5\n  duipai gen knight --seed 7 --case 120",
	}
	// The solvers' sources give hints to the drawing, so it finds them just as a run does.
	in := newInvocation(project.ToGenerate, command, inputFlags, drawFlags, solverFlags, buildFlags, flagGroup{flags: []flag{{key: "checker"}, {key: "interactor"}}})
	in.flags.Lookup("checker").Hidden, in.flags.Lookup("interactor").Hidden = true, true
	count := in.flags.Uint16P("count", "n", 0, "print `N` inputs under headings, from small ones to the limits")
	command.MarkFlagsMutuallyExclusive("count", "case")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if in.flags.Changed("count") && *count == 0 {
			return errors.New("--count must be above 0")
		}
		return in.withPlan(args, func(ctx context.Context, p *plan.Plan) error {
			drawer := gen.NewDrawer[string](p.Gen)
			defer drawer.Close()
			if *count > 0 {
				return printSeveral(ctx, p, drawer, int(*count))
			}
			text, err := drawValid(ctx, p, drawer, uint64(in.settings.Case))
			if err == nil {
				_, err = fmt.Print(text)
			}
			return err
		})
	}
	return command
}

var errDiscarded = errors.New("a campaign discards this case, as it is not valid")

func drawValid(ctx context.Context, p *plan.Plan, drawer *gen.Drawer[string], index uint64) (string, error) {
	options := p.Project.Options
	text, err := drawer.Draw(ctx, gen.Case{Seed: options.Seed, Index: index, MaxSize: options.MaxSize, Full: options.Full})
	if err != nil || p.Validate == nil {
		return text, err
	}
	canonical, complaint, err := p.Validate(ctx, text)
	if err == nil && complaint != "" {
		err = fmt.Errorf("%w: %s", errDiscarded, complaint)
	}
	return canonical, err
}

func printSeveral(ctx context.Context, p *plan.Plan, drawer *gen.Drawer[string], count int) error {
	const tries = 100 // for a case that is not discarded
	for i := range count {
		aim, stage := spreadAim(p, i, count)
		aim.Nth *= tries
		text, err := drawValid(ctx, p, drawer, aim.Index())
		for try := 1; try < tries && (errors.Is(err, errDiscarded) || errors.Is(err, gen.ErrDiscard)); try++ {
			aim.Nth++
			text, err = drawValid(ctx, p, drawer, aim.Index())
		}
		if err != nil {
			return err
		}
		if term.IsTerminal(int(os.Stdout.Fd())) {
			text = glimpse(text)
		}
		if _, err := fmt.Printf("==> --case %d%s <==\n%s\n", aim.Index(), stage, strings.TrimSuffix(text, "\n")); err != nil {
			return err
		}
	}
	return nil
}

// spreadAim makes the first half of some cases small and the last as large as can be, with sizes that grow evenly in between.
func spreadAim(p *plan.Plan, i, count int) (_ gen.Aim, stage string) {
	const smallSize = 10
	aim, small := gen.Aim{Nth: uint64(i + 1)}, (count+1)/2
	var most int64
	if p.Space != nil && !p.Project.Options.Full {
		for _, axis := range p.Space.Axes {
			if !axis.IsValue {
				most = max(most, axis.Most)
			}
		}
	}
	if limit := int64(p.Project.Options.MaxSize); limit > 0 {
		most = min(most, limit)
	}
	switch {
	case most <= smallSize:
		return aim, ""
	case i < small:
		return aim, ": small"
	case i == count-1 && p.Project.Options.MaxSize == 0:
		aim.Purpose = gen.AtLimits
		return aim, ": at the limits"
	}
	size := smallSize * math.Pow(float64(most)/smallSize, float64(i-small+1)/float64(count-small))
	aim.Purpose = gen.Sized
	for (gen.Aim{Level: aim.Level + 1}).Size() <= int64(min(size, 1<<62)) {
		aim.Level++
	}
	return aim, fmt.Sprint(": sizes near ", aim.Size())
}

// glimpse cuts an input to what fits on a screen beside others.
func glimpse(text string) string {
	const mostLines, mostColumns = 12, 78
	var shown []string
	for line := range strings.Lines(text) {
		if len(shown) == mostLines {
			return strings.Join(append(shown, fmt.Sprintf("… %d lines in all", strings.Count(text, "\n"))), "\n")
		}
		line = strings.TrimRight(line[:min(len(line), 8*mostColumns)], "\r\n")
		shown = append(shown, runewidth.Truncate(report.Line(line), mostColumns, " …"))
	}
	return strings.Join(shown, "\n")
}
