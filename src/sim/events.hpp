#pragma once

#include "core/request.hpp"
#include "sim/scene.hpp"

#include <deque>

namespace manafield {

/// Something that happened at one point. Events are for show: no rule reads them.
struct Event {
    /// One of eventKinds().
    std::string_view name;
    Point at{0};
    /// Where many particles are lost in one step, each event of the sample stands for several.
    std::size_t count = 1;
    Polarity polarity = Polarity::positive;
    std::optional<std::uint64_t> gizmo{};
    std::uint64_t step = 0;
};

/// The simulation's own, and then those that the kinds of gizmo announce.
std::vector<EventInfo> eventKinds();

/// Keeps the latest events until they are read, and nothing unless it is watched.
class Events {
public:
    static constexpr std::size_t most = 4096;

    void watch(bool watched = true) { watched_ = watched; }
    bool watched() const { return watched_; }
    void add(const Event& event);
    /// One event for each loss of the sample, in an order that does not depend on the engine's. Their counts
    /// add up to `total`. `gizmos` has the id behind each eraser or taker, or is empty.
    void add(Fate fate, const Losses& losses, std::size_t total, std::span<const std::uint64_t> gizmos,
             const Torus& world, std::uint64_t step);
    /// The oldest first.
    std::vector<Event> take(std::size_t atMost = most);

private:
    bool watched_ = false;
    std::deque<Event> queue_;
};

} // namespace manafield
