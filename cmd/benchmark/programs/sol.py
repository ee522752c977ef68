def main() -> None:
    input()
    a = list(map(int, input().split()))
    best, ending = a[0], 0
    for x in a:
        ending = max(ending + x, x)
        best = max(best, ending)
    print(best)


main()
