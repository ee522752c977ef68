#include <bits/stdc++.h>
using namespace std;

int main(int, char **argv) {
    mt19937 rng(atoi(argv[1]));
    int n = uniform_int_distribution<int>(1, 10)(rng);
    cout << n << '\n';
    for (int i = 0; i < n; i++) cout << uniform_int_distribution<int>(-1000, 1000)(rng) << " \n"[i == n - 1];
}
