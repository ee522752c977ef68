"""The solution to test: the greatest sum of a non-empty subarray, in O(n)."""

input()
a: list[int] = [int(x) for x in input().split()]
best: int = a[0]
ending_here: int = 0
for x in a:
    ending_here = max(ending_here + x, x)
    best = max(best, ending_here)
print(best)
