// The reference: slow, and plainly right.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> a(n);
    for (auto& x : a) std::cin >> x;
    long long best = a[0];
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j <= n; j++)
            best = std::max(best, std::accumulate(a.begin() + i, a.begin() + j, 0LL));
    std::cout << best << "\n";
}
