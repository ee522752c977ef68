// The solution to test: the greatest sum of a non-empty subarray, in O(n).
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = LLONG_MIN, ending_here = 0;
    for (long long x; n-- && std::cin >> x;) {
        ending_here = std::max(ending_here + x, x);
        best = std::max(best, ending_here);
    }
    std::cout << best << "\n";
}
