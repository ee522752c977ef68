package project

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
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

// launchesPrograms marks the script that the user ran before duipai, which is often named checker.
var launchesPrograms = regexp.MustCompile(`\bsystem\s*\(|\bsubprocess\b`)

const unknownRole = ""

// discover fills the roles from the usual file names. Where it would have to guess, it stops.
func (l *loader) discover() error {
	if slices.ContainsFunc([]string{"candidate", "reference", "gen", "spec"}, l.settings.Given) {
		return nil
	}
	files, err := l.filesByRole(l.Dir)
	if err != nil {
		return err
	}
	others := files[unknownRole]
	if len(files["candidate"]) == 0 && len(others) == 1 && len(files["reference"]) > 0 && stem(others[0]) != "std" {
		files["candidate"], others = others, nil
	}
	var doubt string
	for _, flag := range SourceKeys {
		names, role := files[flag], program.Role(slices.Index(roleKeys, flag))
		switch {
		case l.settings.Given(flag) || flag != "spec" && !l.why.Needs(role):
		case len(names) == 1:
			l.Picked = append(l.Picked, "--"+flag+" "+filepath.Join(l.Dir, names[0]))
			if flag == "spec" {
				l.Spec = filepath.Join(l.Dir, names[0])
			} else {
				err = l.addProgram(role, l.Dir, names[0])
			}
		case doubt != "":
		case len(names) > 1:
			doubt = fmt.Sprintf("%s could each be the %s: pass --%s", strings.Join(names, " and "), roleName(flag), flag)
		case len(others) > 0 && l.misses(flag, files):
			doubt = fmt.Sprintf("cannot tell whether the %s is %s: pass --%s", roleName(flag), strings.Join(others, " or "), flag)
		}
		if err != nil {
			return err
		}
	}
	if doubt != "" {
		return fmt.Errorf("%s", strings.TrimSuffix(doubt+", along with "+strings.Join(l.Picked, " "), ", along with "))
	}
	return nil
}

// misses reports whether a campaign is poorer for having no file in a role.
func (l *loader) misses(flag string, files map[string][]string) bool {
	has := func(flag string) bool { return len(files[flag]) > 0 || l.settings.Given(flag) }
	switch flag {
	case "reference":
		return l.why != ToReplay && !has("checker") && !has("interactor")
	case "gen":
		return !has("spec")
	}
	return flag == "candidate"
}

func (l *loader) filesByRole(dir string) (map[string][]string, error) {
	entries, err := os.ReadDir(dir)
	files, extensions := map[string][]string{}, program.Extensions(l.Workspace.Languages)
	for _, entry := range entries {
		name := entry.Name()
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case entry.IsDir() || name[0] == '.':
		case extension == ".spec":
			files["spec"] = append(files["spec"], name)
		case slices.Contains(extensions, extension):
			role := roleOf(name)
			if role == unknownRole || role == "checker" {
				if text, _ := textfile.Read(filepath.Join(dir, name)); launchesPrograms.MatchString(text) {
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
