#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = a[0], ending = 0;
    for (auto x : a) {
        ending = max(ending + x, x);
        best = max(best, ending);
    }
    cout << best << '\n';
}
