#include "core/plan.hpp"

#include <fmt/format.h>

namespace manafield {

std::string describe(const Plan& plan) {
    const std::string walls =
        plan.sight.nodes.x > 0 ? fmt::format(", walls {} x {}", plan.sight.nodes.x, plan.sight.nodes.y) : "";
    if (plan.solver == Solver::direct)
        return "direct" + walls;
    const std::string mesh =
        plan.solver == Solver::mesh ? fmt::format(" {} x {}", plan.mesh.x, plan.mesh.y) : "";
    return fmt::format("{}{}, cutoff {:.{}f}{}", nameOf(plan.solver), mesh, plan.cutoff,
                       plan.cutoff < 100 ? 1 : 0, walls);
}

} // namespace manafield
