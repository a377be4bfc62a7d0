#include "cli/interrupt.hpp"

#include <csignal>

namespace manafield::cli {

namespace {

std::atomic<bool> signalled = false;

extern "C" void interrupt(int signal) {
    signalled = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

const std::atomic<bool>& catchInterrupts() {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, interrupt);
    return signalled;
}

} // namespace manafield::cli
