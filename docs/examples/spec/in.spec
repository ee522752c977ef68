# A tree on n vertices.
n:2..2e5
repeat n-1 tree(u,v)
  u:1..n v:1..n
