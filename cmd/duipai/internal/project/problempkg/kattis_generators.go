package problempkg

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
)

// readKattisGenerators finds command lines in the files of two common tools, since the format has no place for them.
func (p *Package) readKattisGenerators() error {
	var bapctools yaml.Node
	if err := p.readYAML(generatorsFile, &bapctools); err != nil {
		p.unsupported("no generator is used: %v", err)
	}
	for _, command := range seededCommands(&bapctools) {
		name, isFromRoot := strings.CutPrefix(command[0], "/")
		if !isFromRoot {
			name = path.Join("generators", name)
		}
		if err := p.addGenerator(name, command[1:]); err != nil {
			return err
		}
	}
	return p.readGeneratorScript()
}

var (
	numberedSeed = lazy.Regexp(`\{seed:\d+\}`)
	namedSeed    = lazy.Regexp(`\bseed=\d+`)
)

// seededCommands lists the command lines of a generators.yaml that take a seed and print their input.
func seededCommands(node *yaml.Node) (commands [][]string) {
	line := numberedSeed().ReplaceAllString(node.Value, "{seed}")
	if strings.Contains(line, " ") && strings.Contains(line, "{seed}") && strings.Count(line, "{") == strings.Count(line, "{seed}") {
		commands = append(commands, strings.Fields(line))
	}
	for _, child := range node.Content {
		commands = append(commands, seededCommands(child)...)
	}
	return commands
}

// readGeneratorScript reads, and does not run, the data/generator.sh of testdata_tools:
// "compile gen.py" names a generator, and "tc name gen n=5" calls it.
func (p *Package) readGeneratorScript() error {
	script, err := p.readDescription("data/generator.sh")
	files := map[string]string{}
	for line := range strings.Lines(script) {
		line, _, _ = strings.Cut(namedSeed().ReplaceAllString(line, "seed={seed}"), "#")
		words := strings.Fields(line)
		switch {
		case err != nil || strings.ContainsAny(line, "$`'\"|<>;&"): // only a shell knows what that means
		case len(words) > 1 && words[0] == "compile":
			files[strings.TrimSuffix(path.Base(words[1]), path.Ext(words[1]))] = path.Join("data", words[1])
		case len(words) > 2 && words[0] == "tc" && files[words[2]] != "":
			err = p.addGenerator(files[words[2]], words[3:])
		}
	}
	return err
}

func (p *Package) addGenerator(name string, args []string) error {
	at, err := p.locate(name)
	known := slices.ContainsFunc(p.Generators, func(g Program) bool { return g.Name == name && slices.Equal(g.Args, args) })
	if at != "" && !known {
		p.Generators = append(p.Generators, Program{Name: name, Path: at, Args: args})
	}
	return err
}
