#include "cli/commands.hpp"
int manafield::cli::window(const Options&) {
    return 0;
}
