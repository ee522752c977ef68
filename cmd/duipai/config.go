package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/pelletier/go-toml/v2"

	"github.com/duipai/duipai/harness/program"
)

const (
	configName    = "duipai.toml"
	configVersion = 1
)

// programSettings is a [program."NAME"] table.
type programSettings struct {
	inputFile, outputFile, language string
	flags                           []string
}

// table is a TOML table whose keys are taken out as they are read.
type table struct {
	name string
	keys map[string]any
	read []string
	err  error
}

// readConfig fills in what the flags left open from a target's duipai.toml. A
// built-in problem takes only the tables, since the rest is about another problem.
func (s *settings) readConfig(t target) error {
	path := filepath.Join(t.dir, configName)
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var top table
	if err := toml.Unmarshal([]byte(text), &top.keys); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := at.Position()
			path = fmt.Sprintf("%s:%d:%d", path, line, column)
		}
		return fmt.Errorf("%s: %w", path, err)
	}
	if version := top.take("version"); version != nil && version != int64(configVersion) {
		if _, whole := version.(int64); !whole {
			return fmt.Errorf("%s: version must be a whole number, with no quotes", path)
		}
		return fmt.Errorf("%s has version %d, and this duipai reads version %d", path, version, configVersion)
	}
	err = errors.Join(s.readLanguages(&top), s.readPrograms(&top), top.err)
	if err == nil && t.problem == nil {
		err = s.readFlags(&top)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (s *settings) readLanguages(top *table) (err error) {
	s.languages = map[string]program.Language{}
	for name, t := range top.tables("language") {
		s.languages[name] = program.Language{
			Extensions: t.words("extensions"), Compiler: t.text("compiler"), Flags: t.words("flags"),
			Compile: t.text("compile"), Run: t.text("run"),
		}
		err = errors.Join(err, t.finish())
	}
	return err
}

func (s *settings) readPrograms(top *table) (err error) {
	s.programs = map[string]programSettings{}
	for name, t := range top.tables("program") {
		s.programs[filepath.Clean(name)] = programSettings{t.text("input-file"), t.text("output-file"), t.text("language"), t.words("flags")}
		err = errors.Join(err, t.finish())
	}
	return err
}

func (s *settings) readFlags(top *table) error {
	known := runCommand().Flags() // so that one file serves every command
	for _, key := range slices.Sorted(maps.Keys(top.keys)) {
		if known.Lookup(key) == nil {
			return fmt.Errorf("unknown key %q; %s", key,
				suggestion(key, append(flagNames(known, ""), top.read...), "the keys are the long flags of duipai run"))
		}
		values, isList := top.keys[key].([]any)
		if !isList {
			values = []any{top.keys[key]}
		}
		if _, isTable := top.keys[key].(map[string]any); isTable || isList && key != "candidate" {
			return fmt.Errorf("%s takes one value", key)
		}
		if s.flags.Lookup(key) == nil || s.given(key) {
			continue
		}
		for _, value := range values {
			if err := s.flags.Set(key, fmt.Sprint(value)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) take(key string) any {
	t.read = append(t.read, key)
	defer delete(t.keys, key)
	return t.keys[key]
}

func (t *table) complain(key, want string) {
	t.err = errors.Join(t.err, fmt.Errorf("%s must be %s", strings.TrimPrefix(t.name+"."+key, "."), want))
}

func (t *table) text(key string) string {
	value := t.take(key)
	text, ok := value.(string)
	if !ok && value != nil {
		t.complain(key, "a string")
	}
	return text
}

// words reads a list of strings, or one string that is split as a shell would.
func (t *table) words(key string) []string {
	switch value := t.take(key).(type) {
	case nil:
		return nil
	case string:
		if words, err := shellquote.Split(value); err == nil {
			return append([]string{}, words...)
		}
	case []any:
		words := []string{}
		for _, word := range value {
			words = append(words, fmt.Sprint(word))
		}
		return words
	}
	t.complain(key, "a list of strings, or a string with its quotes closed")
	return nil
}

func (t *table) tables(key string) map[string]*table {
	value := t.take(key)
	entries, ok := value.(map[string]any)
	tables := map[string]*table{}
	for name, entry := range entries {
		keys, isTable := entry.(map[string]any)
		tables[name], ok = &table{name: key + "." + name, keys: keys}, ok && isTable
	}
	if !ok && value != nil {
		t.complain(key, `tables, such as [`+key+`."NAME"]`)
	}
	return tables
}

// finish reports the mistakes in a table, among them any key that was not read.
func (t *table) finish() error {
	for key, value := range t.keys {
		hint := suggestion(key, t.read, "its keys are "+strings.Join(t.read, ", "))
		if _, isTable := value.(map[string]any); isTable {
			hint = `a name with a dot needs quotes, as in [program."sol.cpp"]`
		}
		t.err = errors.Join(t.err, fmt.Errorf("unknown key %q in [%s]; %s", key, t.name, hint))
	}
	return t.err
}
