package corpus_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/duipai/duipai/corpus"
)

func Example() {
	folder, err := os.MkdirTemp("", "corpus")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	for range 2 {
		path, added, err := corpus.Save(folder, corpus.Case{Input: "1 2\n", Answer: "3\n", Answered: true})
		fmt.Println(filepath.Base(path), added, err)
	}
	paths, _ := corpus.List(folder)
	for _, path := range paths {
		c, err := corpus.Load(path)
		fmt.Printf("%q %q %v\n", c.Input, c.Answer, err)
	}
	// Output:
	// f251ddc12234e0da.in true <nil>
	// f251ddc12234e0da.in false <nil>
	// "1 2\n" "3\n" <nil>
}
