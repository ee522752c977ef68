# One line here for each line of the input, with the statement's real limits.
n:1..2e5
a[n]:-1e9..1e9
