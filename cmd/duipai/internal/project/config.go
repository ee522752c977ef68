package project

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

	"github.com/duipai/duipai/cmd/duipai/internal/suggest"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
)

// ConfigName is the name of a folder's file of settings.
const ConfigName = "duipai.toml"

const configVersion = 1

// config is a duipai.toml.
type config struct {
	Settings
	Version                    any // checked before the rest is decoded
	Candidate, Include, Define any // one or a list
	Language                   map[string]languageTable
	Program                    map[string]programTable

	keys []string // those of Settings that the file has
}

type languageTable struct {
	Compiler, Compile, Run string
	Extensions, Flags      any
}

type programTable struct {
	InputFile  string `toml:"input-file"`
	OutputFile string `toml:"output-file"`
	Language   string
	Flags      any
}

var listKeys = []string{"candidate", "include", "define"}

var tableKeys = map[string][]string{
	"language": {"extensions", "compiler", "flags", "compile", "run"},
	"program":  {"input-file", "output-file", "language", "flags"},
}

// readConfig reads a folder's duipai.toml, if it has one. With onlyBuilding, the
// settings are about another problem, so they are ignored with their mistakes, unless they say how to build.
func readConfig(dir string, onlyBuilding bool) (c config, err error) {
	path := filepath.Join(dir, ConfigName)
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return c, err
	}
	var top map[string]any
	if err := toml.Unmarshal([]byte(text), &top); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := at.Position()
			path = fmt.Sprintf("%s:%d:%d", path, line, column)
		}
		return c, fmt.Errorf("%s: %w", path, err)
	}
	version, whole := top["version"].(int64)
	switch {
	case !whole && top["version"] != nil:
		return c, fmt.Errorf("%s: version must be a whole number, with no quotes", path)
	case whole && version != configVersion:
		return c, fmt.Errorf("%s has version %d, and this duipai reads version %d", path, version, configVersion)
	}
	// One key at a time, so that an error can name its key.
	for _, key := range slices.Sorted(maps.Keys(top)) {
		if onlyBuilding && tableKeys[key] == nil && key != "include" && key != "define" {
			continue
		}
		if err := c.decode(key, top[key]); err != nil {
			return c, fmt.Errorf("%s: %w", path, err)
		}
	}
	return c, nil
}

func (c *config) decode(key string, value any) error {
	_, isSetting := fieldIndices()[key]
	_, isList := value.([]any)
	_, isTable := value.(map[string]any)
	switch {
	case isSetting && (isTable || isList && !slices.Contains(listKeys, key)):
		return fmt.Errorf("%s takes one value", key)
	case isSetting:
		c.keys = append(c.keys, key)
		if !isList {
			value = fmt.Sprint(value) // it means what it would after its flag, with quotes or without
		}
	}
	text, err := toml.Marshal(map[string]any{key: value})
	if err != nil {
		return err
	}
	err = toml.NewDecoder(strings.NewReader(string(text))).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		return c.unknownKey(unknown.Errors[0].Key())
	}
	switch {
	case err != nil && isSetting:
		return fmt.Errorf("%s = %v: %s", key, value, strings.TrimPrefix(err.Error(), "toml: "))
	case err != nil:
		return fmt.Errorf(`%s must be tables, such as [%[1]s."NAME"], of strings; only flags and extensions are lists`, key)
	}
	return nil
}

func (c *config) unknownKey(path []string) error {
	known := tableKeys[path[0]]
	if known == nil {
		known = slices.Concat(slices.Sorted(maps.Keys(fieldIndices())), []string{"version", "language", "program"})
		return fmt.Errorf("unknown key %q; %s", path[0], suggest.Nearest(path[0], known, "the keys are the long flags of duipai run"))
	}
	hint := suggest.Nearest(path[2], known, "its keys are "+strings.Join(known, ", ")+`, and a name with a dot needs quotes, as in [program."sol.cpp"]`)
	return fmt.Errorf("unknown key %q in [%s.%s]; %s", path[2], path[0], path[1], hint)
}

// words reads a list, or one string that is split as a shell would.
func words(key string, value any) ([]string, error) {
	if _, isList := value.([]any); isList || value == nil {
		return list(value), nil
	}
	text, isText := value.(string)
	split, err := shellquote.Split(text)
	if !isText || err != nil {
		return nil, fmt.Errorf("%s: %s must be a list of strings, or a string with its quotes closed", ConfigName, key)
	}
	return append([]string{}, split...), nil
}

// list reads a list or one value. It returns nil only for a key that is absent.
func list(value any) []string {
	values, isList := value.([]any)
	switch {
	case value == nil:
		return nil
	case !isList:
		values = []any{value}
	}
	texts := []string{}
	for _, value := range values {
		texts = append(texts, fmt.Sprint(value))
	}
	return texts
}
