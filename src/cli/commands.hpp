// Each command returns its exit code, and throws an InputError for bad input.
#pragma once

#include "cli/options.hpp"

namespace manafield::cli {

int window(const Options& options);
int run(const Options& options);
int verify(const Options& options);
int selfTest(const Options& options);
int bench(const Options& options);
int measure(const Options& options);
int sweep(const Options& options);
int tune(const Options& options);
int scenes(const Options& options);
int info(const Options& options);

} // namespace manafield::cli
