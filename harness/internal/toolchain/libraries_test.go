package toolchain

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/duipai/duipai/harness/internal/snapshot"
)

func TestRebuiltLibraryIsLinkedAgain(t *testing.T) {
	need(t, "gcc", "ar", "sh")
	t.Parallel()
	for name, flags := range map[string][]string{
		"searched":       {"-L", "lib", "-lword"},
		"for the linker": {"-Wl,-Llib,-l:libword.a,-u,word"}, // only the linker's trace shows this one
		"object":         {"lib/word.o"},
	} {
		t.Run(name, func(t *testing.T) {
			r := files{"a.c": "int puts(const char *); extern char word[]; int main(void) { puts(word); }"}.request(t, "a.c")
			r.Flags = flags
			for _, word := range []string{"old", "new"} {
				files{"lib/word.c": `char word[] = "` + word + `";`}.in(t, r.Dir)
				cmd := exec.CommandContext(t.Context(), "sh", "-c", "gcc -c word.c && ar rcs libword.a word.o")
				cmd.Dir = filepath.Join(r.Dir, "lib")
				if output, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
				read := wantOutput(t, r, word).Files
				if len(read) != 2 || !slices.ContainsFunc(read, func(f snapshot.File) bool { return filepath.Dir(f.Path) == cmd.Dir }) {
					t.Errorf("the build names %d files, want the source and the library", len(read))
				}
			}
		})
	}
}
