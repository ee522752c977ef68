#include <bits/stdc++.h>
using namespace std;

const int N = 6'500'000; // 104 MB in all
long long a[N], ending[N];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) cin >> a[i];
    long long best = a[1];
    for (int i = 1; i <= n; i++) {
        ending[i] = max(ending[i - 1] + a[i], a[i]);
        best = max(best, ending[i]);
    }
    cout << best << '\n';
}
