#include "app/inspection.hpp"
#include "app/gui/gui.hpp"
#include <nlohmann/json.hpp>

namespace manafield::app {

std::string inspectionOf(Editor& editor, Point cursor, bool settled) {
    using nlohmann::json;
    const std::optional<Refill>& refill = editor.measurement.result();
    json state{{"cursor", {cursor.x, cursor.y}},
               {"settled", settled},
               {"title", editor.files.title()},
               {"notice", editor.status.notice().text},
               {"paused", editor.document.paused()},
               {"comparison", editor.comparison},
               {"half_full", refill ? json(refill->half.mean().value_or(0)) : json()},
               {"controls", json::object()}};
    for (const auto& [name, corners] : gui::namedControls()) {
        std::string unique = name;
        for (int copy = 2; state["controls"].contains(unique); ++copy)
            unique = name + ' ' + std::to_string(copy);
        state["controls"][unique] = {corners.x, corners.y, corners.z, corners.w};
    }
    return state.dump(-1, ' ', false, json::error_handler_t::replace);
}

} // namespace manafield::app
