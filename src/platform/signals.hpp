#pragma once

#include <atomic>

namespace manafield {

/// From now on SIGHUP, and the first SIGINT or SIGTERM, only set the flag, so that the files can still be
/// written. A second SIGINT or SIGTERM ends the process as usual. Under nohup, SIGHUP stays ignored.
const std::atomic<bool>& catchInterrupts();
/// Whether there was a SIGINT, with which a user calls the work off.
bool calledOff();

} // namespace manafield
