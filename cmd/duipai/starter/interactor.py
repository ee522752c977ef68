"""An interactor for guessing a number, called as: interactor INPUT OUTPUT ANSWER.

Its standard streams are joined to the solution. It exits with 0 to accept, and 1 to reject.
"""

import sys
from pathlib import Path

MOST_GUESSES: int = 30

n, secret = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for _ in range(MOST_GUESSES):
    line = sys.stdin.readline().strip()
    if not line.isdecimal() or not 1 <= int(line) <= n:
        sys.exit(f"expected a guess from 1 to {n}, got {line!r}")
    if int(line) == secret:
        print("correct", flush=True)
        sys.exit(0)
    print("higher" if secret > int(line) else "lower", flush=True)
sys.exit(f"more than {MOST_GUESSES} guesses")
