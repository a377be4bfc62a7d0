#include "core/messages.hpp"

#include <cstdio>

namespace manafield {

void printMessage(std::string_view text) noexcept {
    std::fprintf(stderr, "manafield: %.*s\n", static_cast<int>(text.size()), text.data());
}

} // namespace manafield
