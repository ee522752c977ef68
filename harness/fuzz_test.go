//go:build unix && slow

package harness_test

import "testing"

func TestSlowFuzzingFindsAndRepeats(t *testing.T) {
	scratch := t.TempDir()
	output, repeat := failingRun(t, scratch, "go test -vet=off -run '^$' -fuzz FuzzLarge -fuzztime 20000x -parallel 1 "+failingPackage)
	wantText(t, output, "Failing input written to")
	failingRun(t, scratch, repeat)
}

func TestSlowCoverageGuidesTheChoices(t *testing.T) {
	output, _ := shell(t, t.TempDir(), "go test -vet=off -run '^$' -fuzz FuzzWord -fuzztime 1000000x -parallel 2 "+failingPackage+" -test.fuzzcachedir "+t.TempDir())
	wantText(t, output, `input:    "duipai"`)
}
