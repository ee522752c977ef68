package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	loopTime     = 2 * time.Second
	campaignTime = "4s"
	systemPython = "/usr/bin/python3" // a version manager's shim would slow the loop
)

var (
	cppFlags  = []string{"-g", "gen.cpp", "-c", "sol.cpp", "-r", "brute.cpp"}
	specFlags = []string{"--spec", "in.spec", "-c", "sol.cpp", "-r", "brute.cpp"}
)

// A loop builds its programs, and returns the commands of the generator, the solution and the brute force.
type loop func(*bench) ([]string, error)

func cppLoop(b *bench) (commands []string, err error) {
	if err := need("g++"); err != nil {
		return nil, err
	}
	for _, name := range []string{"gen", "sol", "brute"} {
		if _, err := b.run("g++", "-O2", "-o", name, name+".cpp"); err != nil {
			return nil, err
		}
		commands = append(commands, "./"+name)
	}
	return commands, nil
}

func pythonLoop(b *bench) ([]string, error) {
	if err := need(systemPython); err != nil {
		return nil, err
	}
	sameInterpreter := fmt.Appendf(nil, "version = 1\n[language.python]\ncompiler = %q\n", systemPython)
	return []string{systemPython + " gen.py", systemPython + " sol.py", systemPython + " brute.py"},
		os.WriteFile(filepath.Join(b.dir, "duipai.toml"), sameInterpreter, 0o600)
}

func mixedLoop(b *bench) ([]string, error) {
	if err := need("g++"); err != nil {
		return nil, err
	}
	commands, err := pythonLoop(b)
	if err != nil {
		return nil, err
	}
	commands[1] = "./sol"
	_, err = b.run("g++", "-O2", "-o", "sol", "sol.cpp")
	return commands, err
}

func javaLoop(b *bench) ([]string, error) {
	if err := need("javac", "java"); err != nil {
		return nil, err
	}
	_, err := b.run("javac", "-d", "classes", "Gen.java", "Sol.java", "Brute.java")
	return []string{"java -cp classes Gen", "java -cp classes Sol", "java -cp classes Brute"}, err
}

func againstLoop(build loop, flags ...string) func(*bench) (result, error) {
	return func(b *bench) (result, error) {
		if err := need("bash", "diff"); err != nil {
			return result{}, err
		}
		commands, err := build(b)
		if err != nil {
			return result{}, err
		}
		// Each of the loop's cases is taken to be distinct. Each run sizes the next.
		cases := 3
		loopRate := func() (float64, error) {
			took, err := b.run("bash", append([]string{"loop.sh", fmt.Sprint(cases)}, commands...)...)
			rate := float64(cases) / took.Seconds()
			cases = 1 + int(rate*loopTime.Seconds())
			return rate, err
		}
		if _, err := loopRate(); err != nil {
			return result{}, err
		}
		return compare(b.rounds, perSecond, loopRate, b.distinctRate(flags))
	}
}

func largeArrays(b *bench) (result, error) {
	if err := need("g++"); err != nil {
		return result{}, err
	}
	flags := []string{"--spec", "in.spec", "-c", "arrays.cpp", "-r", "brute.cpp"}
	return compare(b.rounds, perSecond, b.distinctRate(specFlags), b.distinctRate(flags))
}

func sanitized(b *bench) (result, error) {
	if err := need("g++"); err != nil {
		return result{}, err
	}
	flags := slices.Concat(cppFlags, []string{"--sanitize"})
	return compare(b.rounds, perSecond, b.distinctRate(slices.Concat(flags, []string{"--plain"})), b.distinctRate(flags))
}

// distinctRate times whole campaigns, after one that fills the build cache.
func (b *bench) distinctRate(flags []string) probe {
	_, unbuilt := b.campaign(flags, "-n", "200")
	return func() (float64, error) {
		if unbuilt != nil {
			return 0, unbuilt
		}
		c, err := b.campaign(flags, "--duration", campaignTime)
		return c.Distinct / c.took.Seconds(), err
	}
}
