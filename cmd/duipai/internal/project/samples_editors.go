package project

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
)

// editorTest is a test as editors' plug-ins keep it.
type editorTest struct {
	Input  string `json:"input" msgpack:"input"`
	Output string `json:"output" msgpack:"output"`
}

// editorSamples reads the samples of plug-ins that keep all of a solution's tests in one file.
// A file that is not what its name suggests is somebody else's, and has none.
func editorSamples(dir, name string, paths []string) (samples []Sample) {
	var own []string
	for _, path := range slices.Concat(filesOfCPH(dir), paths) {
		source := sourceOfTests(filepath.Base(path))
		if source != "" && (name == "" || strings.EqualFold(source, stem(name))) && fitsSample(path) {
			own = append(own, path)
		}
	}
	if len(own) == 0 || slices.ContainsFunc(own, func(path string) bool {
		return sourceOfTests(filepath.Base(path)) != sourceOfTests(filepath.Base(own[0]))
	}) {
		return nil
	}
	// CPH starts another file whenever the folder has moved.
	newest := slices.MaxFunc(own, func(a, b string) int { return modified(a).Compare(modified(b)) })
	read := readCompetiTest
	if filepath.Ext(newest) == ".prob" {
		read = readCPH
	}
	for i, test := range read(newest) {
		if strings.TrimSpace(test.Input) != "" {
			samples = append(samples, Sample{Name: fmt.Sprintf("test %d of %s", i+1, newest), Input: asFile(test.Input), Answer: asFile(test.Output)})
		}
	}
	return samples
}

func filesOfCPH(dir string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Join(dir, ".cph")) // most folders have none
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, ".cph", entry.Name()))
	}
	return paths
}

// sourceOfTests returns the stem of the source whose tests are in a file: CPH names it
// A.cpp_HASH.prob, formerly with a leading dot, and CompetiTest A.testcases.
func sourceOfTests(name string) string {
	switch hash := strings.LastIndex(name, "_"); {
	case filepath.Ext(name) == ".testcases":
		return stem(name)
	case filepath.Ext(name) == ".prob" && hash > 0:
		return stem(strings.TrimPrefix(name[:hash], "."))
	}
	return ""
}

func readCPH(path string) []editorTest {
	var problem struct {
		Interactive bool
		Tests       []editorTest
	}
	text, err := textfile.Read(path)
	if err != nil || json.Unmarshal([]byte(text), &problem) != nil || problem.Interactive {
		return nil
	}
	return problem.Tests
}

// readCompetiTest reads a Lua table, which is packed as a list if it counts from 1, and otherwise as a map.
func readCompetiTest(path string) (tests []editorTest) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	var numbered map[int]editorTest
	if msgpack.Unmarshal(data, &numbered) != nil && msgpack.Unmarshal(data, &tests) != nil {
		return nil
	}
	for _, number := range slices.Sorted(maps.Keys(numbered)) {
		tests = append(tests, numbered[number])
	}
	return tests
}

// asFile gives text from an editor's box the line ends of a file.
func asFile(text string) string {
	return strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n"
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
