package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/program"
)

// usualStems are the names that people give to files, by the flag that takes them.
// std is missing because it is used for either side.
var usualStems = map[string][]string{
	"candidate":  {"sol", "solution", "solve", "main", "a", "my", "mine", "fast", "candidate"},
	"reference":  {"brute", "bruteforce", "brute_force", "bf", "baoli", "bl", "stupid", "naive", "slow", "ref", "reference"},
	"gen":        {"gen", "generator", "generate", "data", "rand", "random", "makedata", "maker", "datamaker"},
	"checker":    {"checker", "chk", "spj"},
	"validator":  {"validator", "val"},
	"interactor": {"interactor"},
}

var (
	sourceFlags = []string{"candidate", "reference", "gen", "spec", "checker", "validator", "interactor"}
	// launchesPrograms marks the script that the user ran before duipai, which is often named checker.
	launchesPrograms = regexp.MustCompile(`\bsystem\s*\(|\bsubprocess\b`)
)

const unknownRole = ""

// discover sets the flags that a command needs from the usual file names in a
// folder, and returns what it picked. Where it would have to guess, it stops.
func (s *settings) discover(dir string, needed []string) (picked []string, err error) {
	files, err := s.filesByRole(dir)
	if err != nil {
		return nil, err
	}
	others := files[unknownRole]
	if len(files["candidate"]) == 0 && len(others) == 1 && len(files["reference"]) > 0 && stem(others[0]) != "std" {
		files["candidate"], others = others, nil
	}
	var doubt string
	for _, flag := range needed {
		names := files[flag]
		switch {
		case s.given(flag):
		case len(names) == 1:
			picked = append(picked, "--"+flag+" "+filepath.Join(dir, names[0]))
			err = s.flags.Set(flag, names[0])
		case doubt != "":
		case len(names) > 1:
			doubt = fmt.Sprintf("%s could each be the %s: pass --%s", strings.Join(names, " and "), roleName(flag), flag)
		case len(others) > 0 && s.misses(flag, files):
			doubt = fmt.Sprintf("cannot tell whether the %s is %s: pass --%s", roleName(flag), strings.Join(others, " or "), flag)
		}
		if err != nil {
			return nil, err
		}
	}
	if doubt != "" {
		return nil, fmt.Errorf("%s", strings.TrimSuffix(doubt+", along with "+strings.Join(picked, " "), ", along with "))
	}
	return picked, nil
}

// misses reports whether a campaign is poorer for having no file in a role.
func (s *settings) misses(flag string, files map[string][]string) bool {
	has := func(flag string) bool { return len(files[flag]) > 0 || s.given(flag) }
	switch flag {
	case "reference":
		return s.flags.Name() != string(toReplay) && !has("checker") && !has("interactor")
	case "gen":
		return !has("spec")
	}
	return flag == "candidate"
}

func (s *settings) filesByRole(dir string) (map[string][]string, error) {
	entries, err := os.ReadDir(dir)
	files, extensions := map[string][]string{}, program.Extensions(s.languages)
	for _, entry := range entries {
		name := entry.Name()
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case entry.IsDir() || name[0] == '.':
		case extension == ".spec":
			files["spec"] = append(files["spec"], name)
		case slices.Contains(extensions, extension):
			role := roleOf(name)
			if role == unknownRole || role == "checker" {
				if text, _ := readText(filepath.Join(dir, name)); launchesPrograms.MatchString(text) {
					continue
				}
			}
			files[role] = append(files[role], name)
		}
	}
	return files, err
}

func roleOf(name string) string {
	for flag, stems := range usualStems {
		if slices.Contains(stems, strings.ToLower(stem(name))) {
			return flag
		}
	}
	return unknownRole
}

func roleName(flag string) string {
	if flag == "gen" {
		return "generator"
	}
	return flag
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
