#pragma once

#include "cli/options.hpp"

namespace manafield::cli {

struct Invocation {
    /// Null after --help or --version, which have been answered.
    int (*command)(const Options&) = nullptr;
    Options options;
};

/// Throws an InputError that names the option and suggests a valid one.
Invocation parseArguments(int count, const char* const* words);

} // namespace manafield::cli
