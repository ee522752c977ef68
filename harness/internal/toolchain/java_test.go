package toolchain

import (
	"path/filepath"
	"testing"
)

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
