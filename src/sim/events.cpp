#include "sim/events.hpp"

namespace manafield {

namespace {

/// The first three follow Fate.
constexpr std::array<EventInfo, 5> ownEvents{{{"annihilation", "Two opposite particles delete each other."},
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

void Events::add(Fate fate, const Losses& losses, std::size_t total, std::span<const std::uint64_t> gizmos,
                 const Torus& world, std::uint64_t step) {
    std::vector<Loss> sample = losses.sample();
    std::sort(sample.begin(), sample.end(), [](const Loss& a, const Loss& b) {
        return std::pair(a.place.x, a.place.y) < std::pair(b.place.x, b.place.y);
    });
    for (std::size_t i = 0; i < sample.size(); ++i)
        add({ownEvents.at(static_cast<std::size_t>(fate)).name, world.pointOf(sample[i].place),
             (total + i) / sample.size(), polarityOf(sample[i].place),
             gizmos.empty() ? std::nullopt : std::optional(gizmos[sample[i].by]), step});
}

std::vector<Event> Events::take(std::size_t atMost) {
    const auto end = queue_.begin() + static_cast<std::ptrdiff_t>(std::min(atMost, queue_.size()));
    std::vector<Event> taken(queue_.begin(), end);
    queue_.erase(queue_.begin(), end);
    return taken;
}

} // namespace manafield
