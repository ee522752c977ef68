//go:build slow

package toolchain

import (
	"path/filepath"
	"runtime"
	"testing"
)

func TestSlowKotlin(t *testing.T) {
	need(t, "kotlinc")
	const deep = "package p\nfun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)\nfun main() = println(\"é\" + depth(1000000))\n"
	wantOutput(t, files{"my sol.KT": asUTF16(deep)}.request(t, "my sol.KT"), "é1000000")
	wantError(t, files{"a.kt": "fun main() = missing()"}.request(t, "a.kt"), true, "\na.kt:1:")
	wantError(t, files{"a.kt": "fun f() = 1"}.request(t, "a.kt"), true, "one main function")
}

func TestSlowWindowsProgramsGetStandIns(t *testing.T) {
	need(t, "gcc", "g++")
	if runtime.GOOS == "windows" {
		t.Skip("the real headers are used")
	}
	t.Parallel()
	const source = `#include <stdio.h>
#include <Windows.h>
#include <sys/timeb.h>
int main(void) {
	struct _timeb now; SYSTEMTIME day; int i, most = 0;
	_ftime(&now); GetLocalTime(&day); Sleep(100000); srand(GetTickCount());
	for (i = 0; i < 100; i++) most |= rand();
	printf("%d %d", now.time > 1000000000 && day.wYear > 2000, most == RAND_MAX && most == 32767);
	return 0;
}`
	for _, name := range []string{"a.c", "a.cpp"} {
		r := files{name: source}.request(t, name)
		wantNotes(t, wantOutput(t, r, "1 0"), "windows.h")
		r.Generator = true
		wantNotes(t, wantOutput(t, r, "1 1"), "windows.h", "32767")
	}
	unasked := files{"a.c": "#include <stdio.h>\nint main(void) { struct _timeb t; _ftime(&t); printf(\"%d\", t.millitm < 1000); return 0; }"}
	wantNotes(t, wantOutput(t, unasked.request(t, "a.c"), "1"), "_ftime")
	guarded := files{"a.c": "#ifdef _WIN32\n#include <windows.h>\n#endif\n#include <stdlib.h>\nint main(void) { return rand() < 0; }"}.request(t, "a.c")
	guarded.Generator = true
	wantNotes(t, build(t, guarded))
}

func TestSlowJava(t *testing.T) {
	need(t, "javac")
	t.Parallel()
	r := files{
		"my-sol.java": withBOM(`package contest; // ` + "\xcc\xe2" + `
public class Main {
	static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
	public static void main(String[] args) {
		byte[] large = new byte[150 << 20];
		System.out.println(Word.WORD + depth(1000000) + (Runtime.getRuntime().maxMemory() < 256 << 20));
	}
}`),
		"Word.java": asUTF16(`package contest; class Word { static final String WORD = "题"; }`),
		"Main.java": `public class Main { public static void main(String[] args) { System.out.println("other"); } }`,
	}.request(t, "my-sol.java")
	r.Memory = 256 << 20
	before := wantOutput(t, r, "题1000000true")
	wantOutput(t, Request{Source: filepath.Join(r.Dir, "Main.java")}, "other")

	files{"Word.java": `package contest; class Word { static final String WORD = "new"; }`}.in(t, r.Dir)
	if wantOutput(t, r, "new1000000true").ID == before.ID {
		t.Error("the ID ignores a sibling class")
	}
}
