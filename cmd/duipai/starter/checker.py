"""A checker, called as: checker INPUT OUTPUT ANSWER. It exits with 0 to accept, and 1 to reject."""

import sys
from pathlib import Path
from typing import NoReturn


def reject(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(1)


# The tokens of the input, of the solution's output, and of the reference's.
given, got, expected = (Path(path).read_text(errors="replace").split() for path in sys.argv[1:4])

# Replace this with the problem's own rule: is `got` a legal answer to `given`, and as good as `expected`?
if got != expected:
    reject(f"expected {expected[:10]}, got {got[:10]}")
