#include "app/input/gizmo_tool.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield::app {

std::string GizmoTool::label() const {
    if (!kind->polar())
        return std::string(kind->name);
    return fmt::format("{} {}", polarityNames.at(static_cast<std::size_t>(polarity)), kind->name);
}

std::string GizmoTool::name() const {
    std::string words = label();
    std::replace(words.begin(), words.end(), ' ', '_');
    return words;
}

std::vector<GizmoTool> gizmoTools() {
    std::vector<GizmoTool> tools;
    for (const GizmoKind& kind : gizmoKinds()) {
        tools.push_back({&kind, Polarity::positive});
        if (kind.polar())
            tools.push_back({&kind, Polarity::negative});
    }
    return tools;
}

} // namespace manafield::app
