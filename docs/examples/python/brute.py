"""Marks every unit that a segment covers."""

covered: set[int] = set()
for _ in range(int(input())):
    left, right = map(int, input().split())
    covered.update(range(left, right))
print(len(covered))
