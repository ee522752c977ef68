package corpus

import "testing"

func TestAMergedCaseOutlivesItsDraft(t *testing.T) {
	folder, c := t.TempDir(), Case{Input: "1\n"}
	path, settle, err := SaveDraft(folder, c)
	must(t, err)
	merged, err := Merge(folder, []string{save(t, t.TempDir(), c) + ".in"})
	if err != nil || merged.Added != 0 || merged.Present != 1 {
		t.Errorf("got %+v, %v", merged, err)
	}
	settle(true)
	wantCase(t, path, c)
}

func TestMergeKeepsExactBytes(t *testing.T) {
	folder, c := t.TempDir(), Case{Input: "\ufeff1\r\n\xff", Answer: "2\r\n", Answered: true, Original: "3\r\n"}
	_, err := Merge(folder, []string{save(t, t.TempDir(), c) + ".in"})
	must(t, err)
	paths, err := List(folder)
	if err != nil || len(paths) != 1 {
		t.Fatalf("got %v, %v", paths, err)
	}
	wantCase(t, paths[0], c)
}
