#include "platform/terminal.hpp"

#include <cstdio>
#include <unistd.h>

namespace manafield {

void printMessage(std::string_view text) noexcept {
    std::fprintf(stderr, "manafield: %.*s\n", static_cast<int>(text.size()), text.data());
}

bool messagesGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace manafield
