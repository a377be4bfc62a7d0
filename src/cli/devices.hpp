#pragma once

#include "cli/options.hpp"

namespace manafield::cli {

/// The context that the window would simulate in, with no window showing. It is current for as long as the
/// pointer lives. Throws if there is no display.
std::shared_ptr<void> openWindowContext();

/// Calls `check` with a current context on the device that --device names, which may be "window". With none
/// named, it takes the one that `run` uses, and then the window's if that is another.
void forEachDevice(const Options& options, const std::function<void(const gl::Device&)>& check);

} // namespace manafield::cli
