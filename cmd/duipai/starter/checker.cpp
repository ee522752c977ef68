// A checker, called as: checker INPUT OUTPUT ANSWER. It exits with 0 to accept, and 1 to reject.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

[[noreturn]] void reject(const std::string& why) {
    std::cerr << why << "\n";
    std::exit(1);
}

int main(int, char** argv) {
    // The input, the solution's output, and the reference's.
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);

    // Replace this with the problem's own rule: is the output legal for the input, and as good as the answer?
    std::string expected, got;
    while (answer >> expected) {
        if (!(output >> got)) reject("the output ends early");
        if (got != expected) reject("expected " + expected + ", got " + got);
    }
    if (output >> got) reject("the output goes on with " + got);
}
