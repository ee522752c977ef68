#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    srand(argc > 1 ? atoi(argv[1]) : 0);
    int n = rand() % 50 + 1;
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rand() % 100 + 1, i < n ? ' ' : '\n');
}
