// An interactor for guessing a number, called as: interactor INPUT OUTPUT ANSWER.
// Its standard streams are joined to the solution. It exits with 0 to accept, and 1 to reject.
#include <fstream>
#include <iostream>

const int most_guesses = 30;

int main(int, char** argv) {
    long long n, secret;
    std::ifstream(argv[1]) >> n >> secret;
    std::cout << n << std::endl;
    for (int i = 0; i < most_guesses; i++) {
        long long guess;
        if (!(std::cin >> guess) || guess < 1 || guess > n) {
            std::cerr << "expected a guess from 1 to " << n << "\n";
            return 1;
        }
        if (guess == secret) {
            std::cout << "correct" << std::endl;
            return 0;
        }
        std::cout << (secret > guess ? "higher" : "lower") << std::endl;
    }
    std::cerr << "more than " << most_guesses << " guesses\n";
    return 1;
}
