#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = a[0];
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j <= n; j++) best = max(best, accumulate(a.begin() + i, a.begin() + j, 0LL));
    cout << best << '\n';
}
