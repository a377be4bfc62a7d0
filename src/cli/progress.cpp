#include "cli/progress.hpp"
#include "platform/terminal.hpp"

#include <fmt/format.h>

#include <iostream>

namespace manafield::cli {

Progress::Progress(std::string label, bool logged)
    : label_(std::move(label)), terminal_(messagesGoToTerminal()), logged_(logged) {}

void Progress::show(double share) {
    if (!(terminal_ || logged_) || stopwatch_.seconds() < nextDraw_)
        return;
    const double elapsed = stopwatch_.seconds();
    nextDraw_ = elapsed + (terminal_ ? 0.1 : std::min(elapsed + 4, 60.0));
    constexpr std::size_t width = 30;
    const std::string done(static_cast<std::size_t>(share * width), '#');
    const std::string left =
        share > 0 ? fmt::format(", about {:.0f} s left", elapsed * (1 - share) / share) : "";
    if (!terminal_)
        return printMessage(fmt::format("{}: {:.0f}%{}", label_, 100 * share, left));
    std::cerr << fmt::format("\r\033[K{} [{:-<{}}] {:.0f}%{}", label_, done, width, 100 * share, left);
    drawn_ = true;
}

void Progress::erase() {
    if (std::exchange(drawn_, false))
        std::cerr << "\r\033[K";
}

} // namespace manafield::cli
