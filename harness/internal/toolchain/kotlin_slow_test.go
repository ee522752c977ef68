//go:build slow

package toolchain

import (
	"os/exec"
	"testing"
)

func TestSlowKotlin(t *testing.T) {
	if _, err := exec.LookPath("kotlinc"); err != nil {
		t.Skip("kotlinc is not installed")
	}
	const deep = "package p\nfun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)\nfun main() = println(\"é\" + depth(1000000))\n"
	wantOutput(t, files{"my sol.KT": asUTF16(deep)}.request(t, "my sol.KT"), "é1000000")
	wantError(t, files{"a.kt": "fun main() = missing()"}.request(t, "a.kt"), true, "\na.kt:1:")
	wantError(t, files{"a.kt": "fun f() = 1"}.request(t, "a.kt"), true, "one main function")
}
