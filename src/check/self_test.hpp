#pragma once

#include <optional>
#include <string>

namespace manafield {

/// Runs a small scene with walls on the current context's device, by every solver, and compares a step of each
/// with the reference. Returns what went wrong, if anything did.
std::optional<std::string> selfTestFailure();

} // namespace manafield
