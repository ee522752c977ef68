package toolchain

import (
	"path/filepath"
	"testing"
)

func TestJava(t *testing.T) {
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

func TestOutlineJava(t *testing.T) {
	const main = " public static void main(String[] args) {} "
	for _, c := range []struct{ name, text, path, main string }{
		{"a b.java", "class Solution {" + main + "}", "Main.java", "Solution"},
		{"A.java", "package x.y; public final class B {" + main + "}", "x/y/B.java", "B"},
		{"A.java", "class IO { public class Inner {} } class Z {" + main + "} public class P {}", "P.java", "Z"},
		{"A.java", "class Test {" + main + "} public class P {" + main + "}", "P.java", "P"},
		{"A.java", "/* public class X { */ class Y { String s = \"}\"; char c = '{';" + main + "}", "A.java", "Y"},
		{"A.java", "class Y { String s = \"\"\"\n \" } \n\"\"\";" + main + "}", "A.java", "Y"},
		{"A.java", "public class O { static class I { static public void main(final String... a) {} } }", "O.java", "O$I"},
		{"A.java", "class H { void main() {} void main(int n) {} } class R { public static void main(String a[]) {} }", "A.java", "R"},
		{"A.java", "public @SuppressWarnings({\"a\"}) class P {" + main + "}", "P.java", "P"},
		{"A.java", "void main() {}", "A.java", "A"},
		{"A.java", "class A {}", "A.java", ""},
	} {
		o := outlineJava(source{path: c.name, text: []byte(c.text)})
		if filepath.ToSlash(o.path()) != c.path || o.mainClass != c.main {
			t.Errorf("%s: got %s and %q, want %s and %q", c.text, o.path(), o.mainClass, c.path, c.main)
		}
	}
}
