#pragma once

#include "engines/common/node_sights.hpp"

namespace manafield {

/// All that the fast engines keep of what can be seen among the walls.
struct Sights {
    /// Of the whole force.
    WallViews views;
    /// These two serve only a plan with nodes.
    WallViews nearViews;
    NodeSights nodes;

    /// Brings them up to date, and returns what the formulas need to know of them.
    shared::SightTerms follow(const std::shared_ptr<const WallMap>& map, const Rules& rules,
                              const SightPlan& plan) {
        const Torus& world = map->world();
        const double reach = sightReachOf(ForceLaw::of(rules), rules.core, world);
        views.follow(map, rules);
        if (plan.nodes.x > 0) {
            nearViews.follow(map, rules, plan.cutoff);
            nodes.follow(map, rules, plan, views.rays().whole());
        }
        return {.whole = pairLawOf(rules, world, reach),
                .near = pairLawOf(rules, world, plan.cutoff),
                .cells = views.cells(),
                .nodes = plan.nodes,
                .stencil = nodes.layout().stencil,
                .reach = static_cast<float>(reach),
                .cutoff = static_cast<float>(plan.cutoff),
                .drag = static_cast<float>(dragOf(rules, world)),
                .clearNear = (plan.nodes.x > 0 ? nearViews : views).rays().clear(),
                .window = shared::candidatesPerPass,
                .clearWhole = views.rays().clear()};
    }
};

} // namespace manafield
