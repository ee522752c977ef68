package report

import (
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"3\n1 1 1": "3\n1 1 1",
		"642\n" + strings.Repeat("0 ", 641) + "7\n":  "642\n0 ×641 7\n",
		"b" + strings.Repeat("a", 50) + "c\n":        "b(a×50)c\n",
		"300\n" + strings.Repeat("1\n", 299) + "2\n": "300\n1   (this line ×299)\n2\n",
		"20\n" + strings.Repeat("1\n5\n", 20):        "20\n1\n5\n(these 2 lines ×20)\n",
	} {
		if got := Fold(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
