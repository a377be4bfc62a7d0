#include "cli/arguments.hpp"
#include "core/errors.hpp"

#include <cstdio>
#include <iostream>
#include <system_error>

int main(int count, char** words) {
    try {
        const auto [command, options] = manafield::cli::parseArguments(count, words);
        const int code = command ? command(options) : 0;
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
        return code;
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
