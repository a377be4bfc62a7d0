#include "cli/arguments.hpp"
#include "core/errors.hpp"
#include "platform/gl_error.hpp"
#include "platform/terminal.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

int main(int count, char** words) {
    try {
        const auto [command, options] = manafield::cli::parseArguments(count, words);
        const int code = command ? command(options) : 0;
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
        return code;
    } catch (const manafield::InputError& error) {
        manafield::printMessage(error.what());
        return 2;
    } catch (const manafield::gl::Fault& fault) {
        manafield::printMessage(fmt::format(
            "the GPU failed: {}. Nothing that it got wrong was written. Run again with --engine cpu.",
            fault.what()));
    } catch (const std::bad_alloc&) {
        manafield::printMessage("out of memory. Use fewer particles.");
    } catch (const std::exception& error) {
        manafield::printMessage(error.what());
    }
    return 1;
}
