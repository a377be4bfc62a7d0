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
    /// Where many particles meet one fate in one step, each event of the sample stands for several.
    std::size_t count = 1;
    /// The number and the colour of its polarity, which the table may have lost by the time that it is read.
    std::int32_t polarity = 1;
    glm::vec3 colour{1};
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
    /// Of a gizmo, in the polarity that it names.
    void add(std::string_view name, const Gizmo& gizmo, Point at, std::size_t count, const Scene& scene,
             std::uint64_t step);
    /// One event for each sighting of the sample, in an order that does not depend on the engine's. Their
    /// counts add up to `total`. `gizmos` has the id behind each eraser or taker, or is empty.
    void add(Fate fate, const Sightings& sightings, std::size_t total, std::span<const std::uint64_t> gizmos,
             const Scene& scene, std::uint64_t step);
    /// The oldest first.
    std::vector<Event> take(std::size_t atMost = most);

private:
    bool watched_ = false;
    std::deque<Event> queue_;
};

} // namespace manafield
