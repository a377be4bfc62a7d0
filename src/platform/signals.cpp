#include "platform/signals.hpp"

#include <csignal>

namespace manafield {

namespace {

std::atomic<bool> signalled = false;
std::atomic<bool> byKeyboard = false;

extern "C" void interrupt(int signal) {
    if (signal == SIGINT)
        byKeyboard = true;
    signalled = true;
    if (signal != SIGHUP) // a closing terminal sends two: the shell's and the kernel's
        std::signal(signal, SIG_DFL);
}

} // namespace

const std::atomic<bool>& catchInterrupts() {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, interrupt);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
        std::signal(SIGHUP, interrupt);
    std::signal(SIGPIPE, SIG_IGN); // whatever reads our messages may go first
    return signalled;
}

bool calledOff() {
    return byKeyboard;
}

} // namespace manafield
