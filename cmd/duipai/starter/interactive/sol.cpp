// The solution to test: it finds a number from 1 to n, and flushes each guess.
#include <iostream>
#include <string>

int main() {
    long long low = 1, high;
    std::cin >> high;
    while (true) {
        long long guess = (low + high) / 2;
        std::cout << guess << std::endl;
        std::string reply;
        if (!(std::cin >> reply) || reply == "correct") break;
        if (reply == "higher") low = guess + 1;
        else high = guess - 1;
    }
}
