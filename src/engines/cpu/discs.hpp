#pragma once

#include "core/request.hpp"
#include "core/torus.hpp"
#include "engines/cpu/cell_list.hpp"

namespace manafield::cpu {

/// The particles as they stand some time after a sort.
struct Drifted {
    const Torus& world;
    Columns& particles;
    /// Slots past the list's size were added since the sort.
    const CellList& cells;
    /// No particle has moved further than this since the sort.
    double drift;
};

/// Erase, take and look. Each disc visits only the cells near it.
class Discs {
public:
    Report resolve(const Drifted& field, const Request& request);

private:
    std::vector<Census> take(const Drifted& field, std::span<const Taker> takers);

    /// Per slot: where its offer is in the list being built. All are `nobody` between calls.
    std::vector<std::uint32_t> offerOf_;
};

} // namespace manafield::cpu
