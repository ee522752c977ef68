package pkgplan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness/program"
)

const (
	mostGenerators = 8 // command lines
	redraws        = 300
	smallTest      = 2 << 10 // bytes
	largeTest      = 64 << 10
	// A large input takes as long as about this many small ones.
	casesPerLargeOne = 100
)

// useGenerators mixes every source of new inputs that the package gives.
func (p *Plan) useGenerators(ctx context.Context) error {
	var sources []gopter.Gen
	var names []string
	add := func(name string, g gopter.Gen) { sources, names = append(sources, g), append(names, name) }
	programs, large, err := p.buildGenerators(ctx)
	if err != nil {
		return err
	}
	if len(programs) > 0 {
		add("the package's generators", program.AnyGenerator(programs...))
	}
	small := p.smallTests()
	switch {
	case p.Spec != nil:
		p.Spec = p.Spec.WithHints(spec.Hints{Samples: small})
		add("the spec", p.Spec.Gen())
	case p.inputs.Validate != nil && len(small) > 0:
		add("edits of the smaller tests", edits(small))
		if drafted := p.draftSpec(ctx); drafted != nil {
			add("a spec drafted from the tests", drafted.Gen())
		}
	}
	if large != nil {
		sources = slices.Repeat(sources, casesPerLargeOne/max(len(sources), 1))
		add("a generator of large ones", large.Generator())
	}
	if len(sources) == 0 {
		return nil
	}
	p.remark("new inputs come from " + strings.Join(names, ", and "))
	p.inputs.Gen, p.inputs.GenID, p.inputs.Redraws = sources[0], "package "+p.pkg.Name, redraws
	if len(sources) > 1 {
		p.inputs.Gen = gen.Custom(func(s *gen.Source) string { return gen.Draw[string](s, sources[s.Case().Index%uint64(len(sources))]) })
	} else if p.Spec != nil {
		p.inputs.Space = new(p.Spec.Space())
	}
	return nil
}

// smallTests are those under 2 KiB, or failing that the three smallest under 64 KiB.
func (p *Plan) smallTests() (inputs []string) {
	for i, t := range p.tests {
		if strings.TrimSpace(t.input) != "" && (len(t.input) < smallTest || i < 3 && len(t.input) < largeTest) {
			inputs = append(inputs, t.input)
		}
	}
	return inputs
}

// draftSpec gives inputs of new shapes, which edits cannot. It is only a guess, so the validators still check each one.
func (p *Plan) draftSpec(ctx context.Context) *spec.Spec {
	const mostTests, mostBytes = 60, 256 << 10
	var samples []spec.Sample
	size := 0
	for _, t := range p.tests[:min(len(p.tests), mostTests)] {
		size += len(t.input)
		if size < mostBytes {
			samples = append(samples, spec.Sample{Name: t.Name, Text: t.input})
		}
	}
	text, err := spec.Draft(ctx, "", samples)
	if err != nil {
		return nil
	}
	drafted, err := spec.Parse("the drafted spec", text)
	if err != nil || p.legalInput(ctx, drafted.Gen(), 20) == "" {
		return nil
	}
	return drafted
}

// legalInput returns one that a generator makes in some tries. It is "" if there is none, or if the generator fails.
func (p *Plan) legalInput(ctx context.Context, g gopter.Gen, tries uint64) (legal string) {
	drawer := gen.NewDrawer[string](g)
	defer drawer.Close()
	for i := range tries {
		input, err := drawer.Draw(ctx, gen.Case{Seed: 1, Index: 10 * i})
		if err != nil {
			return ""
		}
		if legal == "" && p.isLegal(ctx, input) {
			legal = input
		}
	}
	return legal
}

// isLegal is true if no validator can tell.
func (p *Plan) isLegal(ctx context.Context, input string) bool {
	if p.inputs.Validate == nil {
		return true
	}
	_, complaint, err := p.inputs.Validate(ctx, input)
	return complaint == "" && err == nil
}

// buildGenerators builds the user's own, and those of the package's command lines that ask for the smallest inputs.
// It stops at the first that gives a large input, which it returns apart.
func (p *Plan) buildGenerators(ctx context.Context) (programs []*program.Program, large *program.Program, err error) {
	for _, each := range p.project.InRole(program.Generator) {
		built, err := p.buildSource(ctx, each.Source)
		if err != nil {
			return nil, nil, err
		}
		programs = append(programs, built)
	}
	lines := slices.Clone(p.pkg.Generators)
	slices.SortStableFunc(lines, func(a, b problempkg.Program) int { return cmp.Compare(magnitude(a.Args), magnitude(b.Args)) })
	var unused []string
	for _, each := range lines[:min(len(lines), mostGenerators)] {
		built, err := p.build(ctx, each, program.Generator)
		input := ""
		if err == nil {
			input = p.legalInput(ctx, built.Generator(), 1)
		}
		if input == "" {
			unused = append(unused, commandLine(append([]string{each.Name}, each.Args...)))
			continue
		}
		if len(input) > largeTest {
			large = built
			break
		}
		programs = append(programs, built)
	}
	if unused != nil {
		p.remark(fmt.Sprintf("%d of the generators' command lines give no legal input with a new seed, such as %s", len(unused), unused[0]))
	}
	return programs, large, nil
}

var digits = lazy.Regexp(`\d+`)

// magnitude guesses at the size of what a command line asks for, from the numbers in it.
func magnitude(args []string) (total float64) {
	for _, number := range digits().FindAllString(strings.Join(args, " "), -1) {
		value, _ := strconv.ParseFloat(number, 64)
		total += value
	}
	return total
}
