#include "cli/arguments.hpp"
#include "core/errors.hpp"

#include <iostream>

int main(int count, char** words) {
    try {
        const auto [command, options] = manafield::cli::parseArguments(count, words);
        return command ? command(options) : 0;
    } catch (const manafield::InputError& error) {
        std::cerr << "manafield: " << error.what() << '\n';
        return 2;
    } catch (const std::bad_alloc&) {
        std::cerr << "manafield: out of memory. Use fewer particles.\n";
    } catch (const std::exception& error) {
        std::cerr << "manafield: " << error.what() << '\n';
    }
    return 1;
}
