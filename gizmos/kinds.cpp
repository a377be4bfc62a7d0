#include "gizmos/kinds.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace manafield {

GizmoKind emitterKind();
GizmoKind deleterKind();
GizmoKind attractorKind();
GizmoKind eaterKind();
GizmoKind repulsorKind();
GizmoKind pusherKind();
GizmoKind drainKind();
GizmoKind casterKind();
GizmoKind probeKind();
GizmoKind snakeKind();
GizmoKind foodKind();

std::span<const GizmoKind> gizmoKinds() {
    static const std::array kinds{emitterKind(),  deleterKind(), attractorKind(), eaterKind(),
                                  repulsorKind(), pusherKind(),  drainKind(),     casterKind(),
                                  probeKind(),    snakeKind(),   foodKind()};
    return kinds;
}

const GizmoKind& gizmoKind(std::string_view name) {
    std::vector<std::string_view> names;
    for (const GizmoKind& kind : gizmoKinds()) {
        if (kind.name == lowerCase(name))
            return kind;
        names.push_back(kind.name);
    }
    throw InputError(fmt::format("unknown gizmo kind '{}'; {}", name, suggestName(name, names)));
}

} // namespace manafield
