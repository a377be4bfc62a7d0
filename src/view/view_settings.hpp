#pragma once

#include "io/effect.hpp"
#include "sim/overlays.hpp"
#include "view/view.hpp"

namespace manafield {

/// How somebody is looking at the world.
struct ViewSettings {
    Overlays overlays{};
    Camera camera{};
    /// Null while effects are off.
    std::shared_ptr<const EffectBook> effects{};

    bool operator==(const ViewSettings&) const = default;
};

} // namespace manafield
