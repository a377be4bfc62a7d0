#include "app/session.hpp"

#include <fmt/format.h>

namespace manafield::app {

std::string GizmoTool::name() const {
    if (!kind->polar())
        return std::string(kind->name);
    return fmt::format("{} {}", polarityNames.at(static_cast<std::size_t>(polarity)), kind->name);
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
