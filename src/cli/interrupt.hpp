#pragma once

#include <atomic>

namespace manafield::cli {

/// From now on, the first SIGINT or SIGTERM only sets the flag, so that the files can still be written. A
/// second one ends the process as usual.
const std::atomic<bool>& catchInterrupts();

} // namespace manafield::cli
