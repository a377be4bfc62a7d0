#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>
#include <utility>

namespace manafield {

/// `walls` sums the pushes beside walls, `check` measures the error, and `discs` is erase, take and look.
enum class Stage : std::uint8_t { sort, deposit, convolve, push, walls, check, react, move, discs };
inline constexpr std::array<std::string_view, 9> stageNames{"sort",  "deposit", "convolve", "push", "walls",
                                                            "check", "react",   "move",     "discs"};

/// Totals over the steps recorded.
struct Profile {
    std::array<double, stageNames.size()> seconds{};
    std::uint64_t dispatches = 0;
    std::uint64_t readBacks = 0;
    std::uint64_t bytesRead = 0;

    void add(Stage stage, double spent) { seconds.at(static_cast<std::size_t>(stage)) += spent; }
};

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    /// Returns the seconds so far, and starts again.
    double lap() {
        const auto now = Clock::now();
        return std::chrono::duration<double>(now - std::exchange(start_, now)).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

} // namespace manafield
