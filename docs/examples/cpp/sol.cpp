// The length of the longest strictly increasing subsequence, in O(n log n). It has a bug.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> tails; // tails[k] is the least end of a subsequence of length k+1
    for (int x; n-- && std::cin >> x;) {
        auto place = std::upper_bound(tails.begin(), tails.end(), x);
        if (place == tails.end()) tails.push_back(x);
        else *place = x;
    }
    std::cout << tails.size() << "\n";
}
