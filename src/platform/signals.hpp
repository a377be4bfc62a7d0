#pragma once

#include <array>
#include <atomic>

namespace manafield {

/// From now on SIGHUP, and the first SIGINT or SIGTERM, only set the flag, so that the files can still be
/// written. A second SIGINT or SIGTERM ends the process as usual. Under nohup, SIGHUP stays ignored.
const std::atomic<bool>& catchInterrupts();
/// Whether there was a SIGINT, with which a user calls the work off.
bool calledOff();

/// While it lives, SIGINT, SIGTERM and SIGHUP wait for its end, but for no more than three seconds.
class DeferredInterrupts {
public:
    DeferredInterrupts();
    DeferredInterrupts(const DeferredInterrupts&) = delete;
    DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
    ~DeferredInterrupts();

private:
    std::array<void (*)(int), 3> handlers_{};
};

} // namespace manafield
