package program

import "testing"

func TestSanitizerFinding(t *testing.T) {
	for name, test := range map[string]struct{ stderr, want string }{
		"undefined behaviour, after debug output": {
			"my sol.cpp:1 debug\ndir/my sol.cpp:7:12: runtime error: signed integer overflow\n",
			"my sol.cpp:7: signed integer overflow",
		},
		"an address, below library frames": {
			"==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\n  #0 0x1 in memcpy ../not_my sol.cpp:3\n  #1 0x2 in f() /a/lib.h:9\n",
			"lib.h:9: heap-buffer-overflow",
		},
		"a library assertion": {
			"/usr/include/c++/12/bits/stl_vector.h:1123: operator[](size_type): Assertion '__n < this->size()' failed.\n" +
				"==1==ERROR: AddressSanitizer: ABRT on\n  #5 0x2 in main /a/my sol.cpp:4\n",
			"my sol.cpp:4: Assertion '__n < this->size()' failed",
		},
		"an overflow in Rust": {
			"thread 'main' (7) panicked at /a/sol.rs:5:9:\nattempt to add with overflow\n",
			"sol.rs:5: attempt to add with overflow",
		},
		"an overflow in Rust before 1.73": {
			"thread 'main' panicked at 'attempt to shift left with overflow', /a/sol.rs:5:9\n",
			"sol.rs:5: attempt to shift left with overflow",
		},
		"a stack that only checked code overflows": {"==1==ERROR: AddressSanitizer: stack-overflow on\n", ""},
		"sanitizers that cannot start":             {"==1==Shadow memory range interleaves with an existing memory mapping\n", ""},
	} {
		if got := sanitizerFinding(test.stderr, []string{"/a/my sol.cpp", "/a/lib.h", "/a/sol.rs"}); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
