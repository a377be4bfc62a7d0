#include "platform/signals.hpp"

#include <unistd.h>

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

constexpr std::array deferrable{SIGINT, SIGTERM, SIGHUP};
std::atomic<int> deferred = 0;

extern "C" void defer(int signal) {
    if (deferred.exchange(signal) == 0)
        alarm(3); // which ends the process
}

} // namespace

DeferredInterrupts::DeferredInterrupts() {
    for (std::size_t i = 0; i < deferrable.size(); ++i)
        if (handlers_.at(i) = std::signal(deferrable.at(i), defer); handlers_.at(i) == SIG_IGN)
            std::signal(deferrable.at(i), SIG_IGN);
}

DeferredInterrupts::~DeferredInterrupts() {
    for (std::size_t i = 0; i < deferrable.size(); ++i)
        std::signal(deferrable.at(i), handlers_.at(i));
    if (const int signal = deferred.exchange(0); signal != 0) {
        alarm(0);
        std::raise(signal);
    }
}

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
