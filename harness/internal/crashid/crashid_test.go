package crashid

import (
	"strings"
	"testing"
)

func TestIdentify(t *testing.T) {
	for _, c := range []struct {
		name, detail, stderr string
		want                 Identity
	}{
		{"signal", "SIGSEGV (segmentation fault)", "debug 17\n", Identity{"SIGSEGV", "", ""}},
		{"status", "exit status 3", "", Identity{"exit status 3", "", ""}},
		{"Windows", "exception 0xC0000005 (access violation)", "", Identity{"exception 0xC0000005", "", ""}},
		{
			"assertion", "SIGABRT (aborted): Assertion `s<=3000' failed.",
			"program: b.cpp:5: int main(): Assertion `s<=3000' failed.\n",
			Identity{"SIGABRT", "Assertion `s<=3000' failed", "b.cpp:5"},
		},
		{
			"C++ exception", "SIGABRT (aborted): terminate called after throwing an instance of 'std::out_of_range' what(): __n (which is 3001)", "",
			Identity{"SIGABRT", "std::out_of_range", ""},
		},
		{
			"address sanitizer", "exit status 1: SUMMARY: AddressSanitizer: heap-buffer-overflow /a/d.cpp:5 in main",
			"READ of size 4 at 0x60200000001c\nSUMMARY: AddressSanitizer: heap-buffer-overflow /a/d.cpp:5 in main\n==17341==ABORTING\n",
			Identity{"exit status 1", "heap-buffer-overflow", "d.cpp:5"},
		},
		{
			"undefined behaviour", "exit status 1: d.cpp:7:12: runtime error: signed integer overflow: 2147483647 + 1",
			"d.cpp:7:12: runtime error: signed integer overflow: 2147483647 + 1\n",
			Identity{"exit status 1", "signed integer overflow", "d.cpp:7"},
		},
		{
			"Python", "exit status 1: IndexError: no room for 'abc'",
			"Traceback (most recent call last):\r\n  File \"C:\\a b\\sol.py\", line 9, in <module>\r\n  File \"C:\\a b\\sol.py\", line 3, in f\r\n" +
				"  File \"C:\\Python312\\Lib\\random.py\", line 347, in choice\r\nIndexError: no room for 'abc'\r\n",
			Identity{"exit status 1", "IndexError", "sol.py:3"},
		},
		{
			"Python recursion", "exit status 1: RecursionError: maximum recursion depth exceeded",
			"  File \"sol.py\", line 3, in f\nRecursionError: maximum recursion depth exceeded\n",
			Identity{"exit status 1", "RecursionError", ""},
		},
		{
			"Java", `exit status 1: Exception in thread "main" java.lang.IndexOutOfBoundsException: Index 3001`,
			"Exception in thread \"main\" java.lang.IndexOutOfBoundsException: Index 3001\n" +
				"\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\tat E.f(E.java:4)\n\tat E.main(E.java:9)\n",
			Identity{"exit status 1", "java.lang.IndexOutOfBoundsException", "E.java:4"},
		},
		{
			"Java, with the head of its trace cut", `exit status 1: Exception in thread "main" java.lang.ArithmeticException: / by zero`,
			"Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n...\n\tat E.f(E.java:6)\n\tat E.main(E.java:9)\n",
			Identity{"exit status 1", "java.lang.ArithmeticException", ""},
		},
		{
			"Go", "exit status 2: panic: runtime error: index out of range [3001] with length 3",
			"goroutine 1 [running]:\nsort.IntSlice.Less(...)\n\t/go/src/sort/sort.go:116\nmain.(*tree).add(0xc000012345)\n\t/a/f.go:5 +0x273\nmain.main()\n\t/a/f.go:9 +0x1\n",
			Identity{"exit status 2", "panic index out of range", "f.go:5"},
		},
		{
			"Go, with the head of its trace cut", "exit status 2: panic: bad word abc",
			"panic: bad word abc\n...\nmain.f(0x1)\n\t/a/f.go:7 +0x273\n",
			Identity{"exit status 2", "panic", ""},
		},
		{
			"Rust", "exit status 101: thread 'main' (22802) panicked at g.rs:4:38: index out of bounds: the len is 3",
			"thread 'main' (22802) panicked at g.rs:4:38:\nindex out of bounds: the len is 3\n",
			Identity{"exit status 101", "", "g.rs:4:38"},
		},
	} {
		if got := Identify(c.detail, c.stderr); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		otherInput := strings.NewReplacer("3001", "7", "abc", "x y", "22802", "1", "2147483647", "-5", "0x60200000001c", "0x1")
		if got := Identify(otherInput.Replace(c.detail), otherInput.Replace(c.stderr)); got != c.want {
			t.Errorf("%s, on another input: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOnlyAPlaceThatIsShownMustMatch(t *testing.T) {
	found := Identity{"exit status 1", "IndexError", "sol.py:3"}
	for other, want := range map[Identity]bool{
		found:                               true,
		{"exit status 1", "IndexError", ""}: true,
		{"exit status 1", "IndexError", "sol.py:4"}: false,
		{"exit status 1", "KeyError", "sol.py:3"}:   false,
		{"exit status 2", "IndexError", "sol.py:3"}: false,
	} {
		if found.Matches(other) != want || other.Matches(found) != want {
			t.Errorf("%q: want %v", other, want)
		}
	}
}
