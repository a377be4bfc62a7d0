// Times each call of the library, or each action of the panel.
#include "core/profile.hpp"
#include "tests/timing/timing.hpp"

#include <fmt/format.h>

#include <iostream>
#include <vector>

void manafield::timing::report(const std::string& name, const std::function<void()>& work, int calls) {
    const Stopwatch stopwatch;
    work();
    std::cout << fmt::format("{:<40}{:>12.4f} ms", name, 1000 * stopwatch.seconds() / calls) << std::endl;
}

int main(int count, char** words) {
    try {
        const std::vector<std::string> given(words + 1, words + count);
        if (given.size() < 2 || (given[0] != "library" && given[0] != "panel"))
            throw std::runtime_error("usage: manafield_timing library|panel SCENE [gpu]");
        const auto timeAll =
            given[0] == "library" ? manafield::timing::timeLibrary : manafield::timing::timePanel;
        timeAll(given[1], given.back() == "gpu");
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
