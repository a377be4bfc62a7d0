#pragma once

#include "core/request.hpp"
#include "core/wall_map.hpp"
#include "engines/cpu/cell_list.hpp"
#include "engines/cpu/place_tree.hpp"

namespace manafield::cpu {

/// The particles as they stand some time after a sort.
struct Drifted {
    const Torus& world;
    /// Null if there are none.
    const WallMap* walls;
    Columns& particles;
    /// Slots past the list's size were added since the sort.
    const CellList& cells;
    /// No particle has moved further than this since the sort.
    double drift;
};

/// Erase, take and look. Each disc visits only the cells near it.
class Discs {
public:
    /// Adds the answers to the report.
    void resolve(const Drifted& field, const Request& request, Report& report);
    std::vector<Census> takeInTurn(const Drifted& field, std::span<const Taker> takers);
    std::vector<Particle> particlesIn(const Drifted& field, Place low, Place high);
    /// Call whenever particles move or change slots.
    void forgetSlots() { indexedEnd_ = unindexedVisits_ = 0; }

private:
    /// Calls visitSlot(slot) for each particle that may lie within `radius` of a box.
    template <class Visit>
    void forNear(const Drifted& field, Place low, Place high, float radius, Visit visitSlot);
    /// Calls visit(slot, squared distance) for each particle that the reach covers, accepts and sees.
    template <class Visit>
    void forCovered(const Drifted& field, const shared::Reach& reach, Visit visit);
    void indexNewcomers(const Drifted& field);
    std::vector<std::optional<Place>> seek(const Drifted& field, std::span<const Seeker> seekers);
    std::optional<Ranked> nearestInCells(const Drifted& field, const Seeker& seeker);
    std::vector<Census> take(const Drifted& field, std::span<const Taker> takers, Sightings* sightings);
    static Census takeNearest(const Drifted& field, const Taker& taker, std::vector<Ranked>& offers,
                              std::size_t index, Sightings* sightings);

    /// The particles added since the sort get a cell list of their own once they are searched often, because
    /// sorting them in would change the order of later sums. Its ids are their slots.
    CellList newcomerCells_;
    Columns newcomers_;
    std::size_t indexedEnd_ = 0;
    std::size_t unindexedVisits_ = 0;

    /// Of slots, by all discs so far.
    std::size_t visits_ = 0;
    std::vector<Ranked> ranked_;
    /// Per slot: where its offer is in the list being built. All are `nobody` between calls.
    std::vector<std::uint32_t> offerOf_;
};

} // namespace manafield::cpu
