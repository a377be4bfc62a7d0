#pragma once

#include "io/effect.hpp"
#include "sim/display.hpp"
#include "view/view.hpp"

namespace manafield {

/// How somebody is looking at the world.
struct Outlook {
    Display display{};
    Camera camera{};
    /// Null while effects are off.
    std::shared_ptr<const EffectBook> effects{};
};

} // namespace manafield
