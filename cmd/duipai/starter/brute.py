"""The reference: slow, and plainly right."""

n: int = int(input())
a: list[int] = [int(x) for x in input().split()]
print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
