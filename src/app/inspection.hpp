#pragma once

#include "app/input/editor.hpp"

namespace manafield::app {

/// The JSON that --inspect writes: where each control is, and what the window shows. `settled` says that all
/// input so far has taken effect, up to the cursor's last move.
std::string inspectionOf(Editor& editor, Point cursor, bool settled);

} // namespace manafield::app
