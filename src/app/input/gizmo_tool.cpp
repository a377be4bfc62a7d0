#include "app/input/gizmo_tool.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield::app {

std::string GizmoTool::name() const {
    return (!kind->polar() ? "" : hand == Hand::left ? "positive_" : "negative_") + std::string(kind->name);
}

std::vector<GizmoTool> gizmoTools() {
    std::vector<GizmoTool> tools;
    for (const GizmoKind& kind : gizmoKinds()) {
        tools.push_back({&kind, Hand::left});
        if (kind.polar())
            tools.push_back({&kind, Hand::right});
    }
    return tools;
}

} // namespace manafield::app
