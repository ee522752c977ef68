package program

import (
	"path/filepath"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/takeover"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

var fileRoles = map[Role]fileio.Role{
	Candidate:  fileio.Solver,
	Reference:  fileio.Solver,
	Generator:  fileio.Generator,
	Checker:    fileio.Checker,
	Validator:  fileio.Validator,
	Interactor: fileio.Interactor,
}

func (p *Program) fileConfig() fileio.Config {
	c := fileio.Config{
		Role:       fileRoles[p.source.Role],
		InputFile:  p.source.InputFile,
		OutputFile: p.source.OutputFile,
		Arguments:  p.command.named,
		DataLimit:  p.pool.Limits.Memory,
	}
	if p.source.Role == Generator {
		c.Ignored = takeover.RecordFile
	}
	if p.command.isSource {
		c.Sources = []string{p.command.path}
	} else {
		for _, path := range p.command.named {
			if _, isSource := toolchain.LanguageOf(path, p.workspace.languages); isSource {
				c.Sources = append(c.Sources, path)
			}
		}
	}
	for _, path := range c.Sources {
		c.Beside = append(c.Beside, filepath.Dir(path))
	}
	c.Beside = append(c.Beside, p.command.dir)
	if len(c.Sources) == 0 {
		c.Beside = append(c.Beside, filepath.Dir(p.command.path))
	}
	if len(c.Sources) == 0 || p.isNative() {
		c.Executable = p.artifact.Args[0]
	}
	return c
}
