"""The length of the union of n segments, by a sweep. It has a bug."""

segments: list[list[int]] = sorted([int(x) for x in input().split()] for _ in range(int(input())))
total: int = 0
covered_to: int = 0
for left, right in segments:
    total += max(0, right - max(left, covered_to))
    covered_to = right
print(total)
