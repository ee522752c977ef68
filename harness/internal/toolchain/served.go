package toolchain

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// The files that a build with a Request.Server adds to its folder: one or the other.
const (
	servedName   = "served/program"
	unservedName = "unserved.txt"
)

var (
	// Clang would otherwise remark on a linker's flags when it compiles, and the reverse.
	quietFlags = []string{"-Wno-unused-command-line-argument"}
	// Beside an error, GCC notes that it does not know that flag.
	quietFlagNote = lazy.Regexp(`(\nAt (global scope|top level):)?\n.*-Wno-unused-command-line-argument.*`)
	// The data starts in a later huge page than the code, which the server can then keep in one.
	layoutFlag = "-Wl,--gc-sections,-z,noseparate-code,-z,max-page-size=0x200000"
	// Sanitizers need a shared C library, but GCC can link the rest statically. The -u brings in the
	// object that has the real __cxa_throw, which the sanitizer's wrapper would seek in a shared library.
	mostlyStaticFlags = []string{
		"-no-pie", "-static-libasan", "-static-libubsan", "-static-libstdc++", "-Wl,-u,__cxa_init_primary_exception", layoutFlag,
	}

	sourceExtensions = []string{".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".s", ".S"}
)

// Served returns the executable that has the request's Server linked in, or why there is none.
func (a Artifact) Served() (string, error) {
	out := folder(filepath.Dir(a.Support))
	if stamp(out.join(servedName)) != "" {
		return out.join(servedName), nil
	}
	why, _ := os.ReadFile(out.join(unservedName))
	return "", errors.New(cmp.Or(string(why), "its flags do not allow compiling and linking apart"))
}

// makeC compiles and links a C or C++ program. With a server to link in, it compiles
// once and links twice, side by side.
func (j *job) makeC(ctx context.Context, d dialect, flags []string, out folder) error {
	whole := launch{args: d.arguments(j, flags, out)}
	ownsLayout := func(flag string) bool { return strings.HasPrefix(flag, "-x") || strings.HasPrefix(flag, "@") }
	if j.Server == "" || slices.ContainsFunc(flags, ownsLayout) {
		return j.compile(ctx, out, whole)
	}
	compiles, link := d.steps(j, out.expand(flags), out)
	var server string
	var unserved error
	var group errgroup.Group
	group.Go(func() error { server, unserved = j.serverObject(ctx, flags); return nil })
	for _, args := range compiles {
		group.Go(func() error { return j.compile(ctx, out, launch{args: args}) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if unserved == nil {
		group.Go(func() error { unserved = j.linkServed(ctx, server, link, out); return nil })
	}
	err := j.compile(ctx, out, launch{args: slices.Concat([]string{j.compiler, "-o", out.binary()}, link)})
	_ = group.Wait()
	if err != nil { // only the ordinary command may reject a program
		err, unserved = j.compile(ctx, out, whole), err
	}
	if err = cmp.Or(ctx.Err(), err); err != nil || unserved == nil {
		return err
	}
	return errors.Join(os.RemoveAll(out.join(servedName)), writeFile(out.join(unservedName), []byte(unserved.Error())))
}

// steps splits the ordinary command into one that compiles each source, and the arguments of a link.
func (d dialect) steps(j *job, flags []string, out folder) (compiles [][]string, link []string) {
	var options, sources []string
	object := func(n int) string { return filepath.Join(out.scratch(), strconv.Itoa(n)+".o") }
	link = slices.Clone(quietFlags)
	for i, flag := range flags {
		isFile := !strings.HasPrefix(flag, "-") && (i == 0 || flags[i-1] != "-include" && flags[i-1] != "-imacros")
		switch extension := filepath.Ext(flag); {
		case isFile && slices.Contains(sourceExtensions, extension):
			sources = append(sources, flag)
			flag = object(len(sources))
		case isFile && slices.Contains([]string{".o", ".a", ".so"}, extension):
		default:
			options = append(options, flag)
		}
		link = append(link, flag)
	}
	options = append(append(options, quietFlags...), "-c")
	for i, source := range sources {
		compiles = append(compiles, slices.Concat([]string{j.compiler}, options, j.homeFlags(), []string{source, "-o", object(i + 1)}))
	}
	main := d.arguments(j, options, out)
	main[slices.Index(main, out.binary())] = object(0)
	link, libraries := splitLibraries(link)
	return append(compiles, main), slices.Concat(link, []string{object(0)}, libraries)
}

// linkServed puts the server first, as constructors of one priority run in the order of their objects.
func (j *job) linkServed(ctx context.Context, server string, link []string, out folder) error {
	if err := os.MkdirAll(filepath.Dir(out.join(servedName)), 0o700); err != nil {
		return err
	}
	args := slices.Concat([]string{j.compiler, "-o", out.join(servedName), server}, link)
	attempts := [][]string{{"-static", layoutFlag}}
	if slices.ContainsFunc(link, func(flag string) bool { return strings.HasPrefix(flag, "-fsanitize=") }) {
		attempts = [][]string{mostlyStaticFlags, nil}
	}
	var output string
	var err error
	for _, flags := range attempts {
		if output, err = j.run(ctx, out, launch{args: slices.Concat(args, flags)}); err == nil {
			break
		}
	}
	if err != nil {
		return errors.New("it cannot be linked as a fork server: " + cmp.Or(output, err.Error()))
	}
	if strings.Contains(output, "in statically linked applications") { // glibc's warning, as for dlopen
		return errors.New("it loads libraries as it runs, so it cannot be linked statically")
	}
	return nil
}

// serverObject compiles the server once for each compiler.
func (j *job) serverObject(ctx context.Context, flags []string) (string, error) {
	args := []string{j.compiler, "-x", "c", "-std=gnu11", "-O2", "-fPIC", "-w", "-c"}
	if slices.Contains(flags, "-m32") {
		args = append(args, "-m32")
	}
	key := digest(recipeVersion, j.Server, j.toolIdentity(j.compiler), digest(args...))
	out, _, _, err := obtain(ctx, key, func(out folder) (manifest, error) {
		if err := writeFile(out.join("server.c"), []byte(j.Server)); err != nil {
			return manifest{}, err
		}
		output, err := j.run(ctx, out, launch{args: append(args, out.join("server.c"), "-o", out.join("server.o"))})
		if err != nil {
			err = errors.New("the fork server does not compile: " + cmp.Or(output, err.Error()))
		}
		return manifest{}, err
	})
	return out.join("server.o"), err
}
