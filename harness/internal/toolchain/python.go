package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// checkPython compiles without running, and writes no bytecode.
const checkPython = `import sys
for path in sys.argv[1:]:
    try:
        with open(path, "rb") as file:
            source = file.read()
        if path == sys.argv[1] and b"coding" not in b"".join(source.split(b"\n")[:2]):
            source.decode()  # the interpreter rejects stray bytes in a script's comments, and compile does not
        compile(source, path, "exec")
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        sys.exit("%s:%d is not UTF-8; save it as UTF-8, or begin it with a line such as # coding: gbk" % (path, line))
    except (SyntaxError, ValueError) as error:
        import traceback
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
`

// pythonEnv makes runs repeatable, and as on a judge. Python takes an empty variable as unset.
var pythonEnv = []string{
	"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1",
	"PYTHONUNBUFFERED=", "PYTHONOPTIMIZE=", "PYTHONINSPECT=", "PYTHONSAFEPATH=", "PYTHONIOENCODING=",
}

func planPython(ctx context.Context, j *job) (recipe, error) {
	python, err := j.realPython(ctx)
	if err != nil {
		return recipe{}, err
	}
	plan := recipe{flags: j.flags(), key: []string{python, stamp(python)}, env: slices.Clone(pythonEnv)}
	if j.files[0].utf16 { // the copy must still find the modules beside the original
		paths := append([]string{filepath.Dir(j.files[0].path)}, filepath.SplitList(os.Getenv("PYTHONPATH"))...)
		plan.env = append(plan.env, "PYTHONPATH="+strings.Join(paths, string(filepath.ListSeparator)))
	}
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		if err := j.writeConverted(out); err != nil {
			return nil, err
		}
		// -I keeps the user's own traceback.py or token.py out of the check.
		args := []string{python, "-I", "-S", "-B", "-X", "utf8", "-c", checkPython, j.shortPath(j.readablePath(out))}
		for _, module := range j.files[1:] {
			args = append(args, j.shortPath(module.path))
		}
		// An interpreter that is too old for the support files must fail here, and not as the program.
		for name := range j.Support {
			if filepath.Ext(name) == ".py" {
				args = append(args, filepath.Join(out.support(), name))
			}
		}
		if err := j.compile(ctx, out, launch{args: args}); err != nil {
			return nil, err
		}
		return nil, j.checkFlags(ctx, out, python, plan.flags, "-c", "")
	}
	plan.command = func(out folder) []string {
		return slices.Concat([]string{python}, out.expand(plan.flags), []string{j.readablePath(out)})
	}
	return plan, nil
}

// checkFlags runs an empty script, so that a mistyped flag is not blamed on the program.
func (j *job) checkFlags(ctx context.Context, out folder, interpreter string, flags []string, empty ...string) error {
	// Flags that name a wrapper would run it.
	if len(flags) == 0 || slices.ContainsFunc(flags, func(flag string) bool { return strings.Contains(flag, "{support}") }) {
		return nil
	}
	return j.compile(ctx, out, launch{args: slices.Concat([]string{interpreter}, flags, empty), env: pythonEnv})
}

// realPython sees through a version manager's shim, which is slow to launch and would
// choose a version by the worker's folder and not the user's. It sees through Windows' py
// too, which would choose one by the script's #! line.
func (j *job) realPython(ctx context.Context) (string, error) {
	isLauncher := strings.TrimSuffix(strings.ToLower(filepath.Base(j.compiler)), ".exe") == "py"
	if !isLauncher && filepath.Base(filepath.Dir(j.compiler)) != "shims" {
		return j.compiler, nil
	}
	ask := func(out folder) (string, error) {
		answer := filepath.Join(out.scratch(), "answer") // a shim may print warnings
		script := "import sys; open(sys.argv[1], 'wb').write(sys.executable.encode())"
		if _, err := j.ask(ctx, out, launch{args: []string{j.compiler, "-I", "-c", script, answer}}); err != nil {
			return "", err
		}
		path, err := os.ReadFile(answer)
		return string(path), err
	}
	// Installing or removing a version changes what a name such as "3.11" selects.
	root := filepath.Dir(filepath.Dir(j.compiler))
	installed := stamp(filepath.Join(root, "versions")) + stamp(filepath.Join(root, "installs", "python"))
	if isLauncher {
		installed = digest(os.Getenv("PATH"), os.Getenv("VIRTUAL_ENV"), os.Getenv("PY_PYTHON"), os.Getenv("PY_PYTHON3"),
			stamp(filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs", "Python")), stamp(filepath.Join(os.Getenv("LOCALAPPDATA"), "py.ini")))
	}
	python, err := j.remember(ctx, "executable "+installed, ask)
	if err == nil && stamp(python) == "" {
		python, err = j.remember(ctx, fmt.Sprint("executable after ", python, installed), ask)
	}
	return python, err
}

var (
	pythonImport = lazy.Regexp(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\pL\pN_.]*)[ \t]+)?import[ \t]*(\([^)]*\)|[^\n;#]+)`)
	pythonName   = lazy.Regexp(`([\pL\pN_.]+)(?:\s+as\s+[\pL\pN_]+)?`)
)

func pythonImports(j *job, file source) []string {
	var paths []string
	for _, match := range pythonImport().FindAllStringSubmatch(string(file.text), -1) {
		dots, from, names := match[1], match[2], match[3]
		root := filepath.Dir(realPath(j.files[0].path))
		if dots != "" {
			root = filepath.Join(file.path, strings.Repeat("../", len(dots)))
		}
		modules := []string{from}
		for _, name := range pythonName().FindAllStringSubmatch(names, -1) {
			modules = append(modules, from+"."+name[1])
		}
		for _, module := range modules {
			path := root
			for part := range strings.FieldsFuncSeq(module, func(r rune) bool { return r == '.' }) {
				path = filepath.Join(path, part)
				paths = append(paths, path+".py", filepath.Join(path, "__init__.py"))
			}
		}
	}
	return paths
}
