package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/program"
)

// cast is the user's programs, built, by the flag that named them.
type cast map[string][]*program.Program

func (c cast) one(flag string) *program.Program {
	if len(c[flag]) == 0 {
		return nil
	}
	return c[flag][0]
}

var roles = map[string]program.Role{
	"candidate": program.Candidate, "reference": program.Reference, "gen": program.Generator,
	"checker": program.Checker, "validator": program.Validator, "interactor": program.Interactor,
}

// build builds the programs of the needed flags, in a workspace that closes with the plan.
func (s *settings) build(ctx context.Context, p *plan, needed []string) (cast, error) {
	var sources []program.Source
	var flags []string
	for _, flag := range needed {
		for _, text := range s.sourcesOf(flag) {
			sources, flags = append(sources, s.source(flag, text)), append(flags, flag)
		}
	}
	if len(sources) == 0 {
		return nil, nil
	}
	workspace, err := program.Open(program.Config{
		Languages: s.languages, TimeLimit: s.timeLimit, MemoryLimit: int64(s.memoryLimit), OutputLimit: int64(s.outputLimit),
		Sanitize: s.sanitize, Plain: s.plain, Notify: p.remark,
	})
	if err != nil {
		return nil, err
	}
	p.workspace = workspace
	programs, err := workspace.Build(ctx, sources...)
	if err != nil {
		return nil, err
	}
	built := cast{}
	for i, flag := range flags {
		built[flag] = append(built[flag], programs[i])
	}
	return built, nil
}

func (s *settings) sourcesOf(flag string) []string {
	if flag == "candidate" {
		return s.candidates
	}
	if _, isProgram := roles[flag]; isProgram && s.value(flag) != "" {
		return []string{s.value(flag)}
	}
	return nil
}

func (s *settings) source(flag, text string) program.Source {
	source := program.Source{Text: text, Dir: s.baseOf(flag), Role: roles[flag]}
	key := filepath.Clean(text)
	if relative, err := filepath.Rel(s.dir, s.path(flag, text)); err == nil {
		key = relative
	}
	own, found := s.programs[key]
	if !found {
		own = s.programs[filepath.Clean(text)]
	}
	source.Language, source.Flags, source.InputFile, source.OutputFile = own.language, own.flags, own.inputFile, own.outputFile
	choose := func(flag, ofProgram string) string {
		if slices.Contains(s.typed, flag) {
			return s.value(flag)
		}
		return cmp.Or(ofProgram, s.value(flag))
	}
	switch source.Role {
	case program.Candidate, program.Reference:
		source.InputFile, source.OutputFile = choose("input-file", own.inputFile), choose("output-file", own.outputFile)
	}
	return source
}

// campaignName is the stem of the first candidate's file.
func (s *settings) campaignName() string {
	text := s.candidates[0]
	words := append([]string{text}, strings.Fields(text)...)
	for _, word := range slices.Concat(words[:1], words[min(2, len(words)):]) { // a script before its interpreter
		word = strings.Trim(word, `"'`)
		if _, err := os.Stat(s.path("candidate", word)); err == nil && filepath.Ext(word) != "" && strings.Trim(stem(word), ".") != "" {
			return stem(word)
		}
	}
	return cmp.Or(strings.Trim(stem(words[min(1, len(words)-1)]), `"'.`), "sol")
}
