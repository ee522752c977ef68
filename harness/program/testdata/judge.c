// judge PATH PATH PATH PROTOCOL ACT: a checker or interactor that wants its input doubled.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int number(FILE *file) {
    int n;
    return file && fscanf(file, "%d", &n) == 1 ? n : -99;
}

int main(int argc, char **argv) {
    if (argc != 6) return 3;
    int kattis = !strcmp(argv[4], "kattis"), interactive = strcmp(argv[5], "check");
    int input = number(fopen(argv[1], "r")), answer = number(fopen(argv[kattis ? 2 : 3], "r"));
    if (!strcmp(argv[5], "crash")) abort();
    if (!strcmp(argv[5], "hang")) sleep(20);
    if (answer != 2 * input) return 3;
    if (interactive) printf("%d\n", input), fflush(stdout);
    if (!strcmp(argv[5], "close")) fclose(stdout);
    int got = number(kattis || interactive ? stdin : fopen(argv[2], "r"));
    if (!strcmp(argv[5], "fragile") && got == -99) abort();
    if (got == answer) {
        if (interactive && !kattis) fprintf(fopen(argv[2], "w"), "1 query");
        return kattis ? 42 : 0;
    }
    char path[4096];
    snprintf(path, sizeof path, "%sjudgemessage.txt", argv[3]);
    fprintf(kattis ? fopen(path, "a") : stderr, "found\n%d\n", got);
    return kattis ? 43 : 1;
}
