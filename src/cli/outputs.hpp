#pragma once

#include "cli/options.hpp"

namespace manafield::cli {

/// Throws an InputError now for an --out file that could not be written later.
void checkOutputs(const Options& options);
bool wantsPicture(const Options& options);
/// A picture needs a current GL context.
void writeOutputs(const Options& options, const Simulation& simulation, const gl::ShaderSources& shaders);

} // namespace manafield::cli
