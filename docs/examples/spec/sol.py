"""The diameter of a tree, from the two deepest branches at vertex 1. It has a bug."""

n: int = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def depth(vertex: int, parent: int) -> int:
    return 1 + max((depth(w, vertex) for w in neighbours[vertex] if w != parent), default=0)


print(sum(sorted(depth(w, 1) for w in neighbours[1])[-2:]))
