#include "sim/events.hpp"

namespace manafield {

namespace {

/// The first five follow Fate.
constexpr std::array<EventInfo, 7> ownEvents{{{"annihilation", "Two particles meet, and both are deleted."},
                                              {"meeting", "Any other meeting changes or deletes a particle."},
                                              {"lifetime", "A particle's lifetime is over."},
                                              {"deletion", "A deleter or the eraser deletes a particle."},
                                              {"bite", "A gizmo takes a particle."},
                                              {"placed", "A gizmo is placed."},
                                              {"removed", "A gizmo is removed."}}};

} // namespace

std::vector<EventInfo> eventKinds() {
    std::vector<EventInfo> all(ownEvents.begin(), ownEvents.end());
    for (const GizmoKind& kind : gizmoKinds())
        all.insert(all.end(), kind.events.begin(), kind.events.end());
    return all;
}

void Events::add(const Event& event) {
    if (!watched_)
        return;
    if (queue_.size() == most)
        queue_.pop_front();
    queue_.push_back(event);
}

void Events::add(std::string_view name, const Gizmo& gizmo, Point at, std::size_t count, const Scene& scene,
                 std::uint64_t step) {
    const PolarityRow& row = gizmo.polarityIn(scene.rules.polarities);
    add({name, at, count, row.number, row.colour, gizmo.id, step});
}

void Events::add(Fate fate, const Sightings& sightings, std::size_t total,
                 std::span<const std::uint64_t> gizmos, const Scene& scene, std::uint64_t step) {
    std::vector<Sighting> sample = sightings.sample();
    std::sort(sample.begin(), sample.end(), [](const Sighting& a, const Sighting& b) {
        return std::pair(a.place.x, a.place.y) < std::pair(b.place.x, b.place.y);
    });
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const PolarityRow& row = scene.rules.polarities[sample[i].polarity];
        add({ownEvents.at(static_cast<std::size_t>(fate)).name, scene.world.pointOf(sample[i].place),
             (total + i) / sample.size(), row.number, row.colour,
             gizmos.empty() ? std::nullopt : std::optional(gizmos[sample[i].by]), step});
    }
}

std::vector<Event> Events::take(std::size_t atMost) {
    const auto end = queue_.begin() + static_cast<std::ptrdiff_t>(std::min(atMost, queue_.size()));
    std::vector<Event> taken(queue_.begin(), end);
    queue_.erase(queue_.begin(), end);
    return taken;
}

} // namespace manafield
