package fileio

import (
	"io"
	"os"
)

func position(stdin *os.File) int64 {
	offset, _ := stdin.Seek(0, io.SeekCurrent)
	return offset
}

// readStdin reports whether a run may have read its standard input, which [MarkUnread] marked before it.
func (f *Files) readStdin(stdin *os.File) bool {
	return position(stdin) != 0 || f.spelled.maps || accessed(stdin)
}

// onlyPaused recognizes the getchar() that keeps a console open. The C library gives back the rest of its buffer at exit.
func onlyPaused(stdin *os.File, size int) bool { return size > 2 && position(stdin) == 1 }

// Unread reports whether a run by this plan is known to have read none of its input.
func (f *Files) Unread(plan *Plan, stdin *os.File) bool {
	return plan.NeedsStdin() && !f.readStdin(stdin)
}
