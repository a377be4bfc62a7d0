#include "sim/succession.hpp"

namespace manafield {

namespace {

template <class Successor>
Successors successorsOf(const PolarityTable& table, Successor successor) {
    Successors successors;
    successors.items.fill(Polarity::none);
    for (const Polarity polarity : table.all())
        successors[polarity] = successor(polarity);
    return successors;
}

struct Succession {
    const PolarityTable& from;
    const PolarityTable& to;
    const Successors& successors;

    /// False if it names a polarity with no successor. That parameter is then as the standard's.
    template <class Owner>
    bool rename(Parameters<Owner> parameters, Owner& owner, const Owner& standard) const {
        bool whole = true;
        for (const Parameter<Owner>& parameter : parameters)
            if (const auto old = parameter.namesPolarity
                                     ? from.find(std::get<std::string>(parameter.read(owner)))
                                     : std::nullopt) {
                const bool gone = successors[*old] == Polarity::none;
                parameter.write(owner, gone ? parameter.read(standard) : to[successors[*old]].name);
                whole = whole && !gone;
            }
        return whole;
    }

    bool follow(AnyGizmo& gizmo) const {
        gizmo->follow(successors);
        return rename<Gizmo>(gizmo.kind().parameters, *gizmo, *AnyGizmo(gizmo.kind()));
    }

    bool follow(Fill& fill) const {
        const bool listed = fill.shape == Shape::table && !fill.table->polarities.empty();
        if (listed && successors != inPlace(from))
            fill.table = std::make_shared<const ParticleTable>(followed(*fill.table));
        if (fill.polarity.empty())
            fill.polarity = from[Polarity::first].name;
        return rename<Fill>(fillParameters(fill.shape), fill, Fill()) || listed;
    }

    ParticleTable followed(const ParticleTable& rows) const {
        ParticleTable kept{rows.path};
        for (std::size_t row = 0; row < rows.points.size(); ++row)
            if (const Polarity next = successors[rows.polarities[row]]; next != Polarity::none) {
                kept.points.push_back(rows.points[row]);
                if (!rows.velocities.empty())
                    kept.velocities.push_back(rows.velocities[row]);
                kept.addPolarity(next);
            }
        return kept;
    }

    template <class Item>
    void keepFollowers(std::vector<Item>& items) const {
        std::vector<Item> kept;
        for (Item& item : items)
            if (follow(item))
                kept.push_back(std::move(item));
        items = std::move(kept);
    }
};

} // namespace

Successors inPlace(const PolarityTable& table) {
    return successorsOf(table, std::identity());
}

Successors byName(const PolarityTable& from, const PolarityTable& to) {
    return successorsOf(from, [&](Polarity old) { return to.find(from[old].name).value_or(to.after(old, 0)); });
}

Successors without(const PolarityTable& table, Polarity gone) {
    return successorsOf(table, [&](Polarity old) {
        return old == gone ? Polarity::none : static_cast<Polarity>(indexOf(old) - (old > gone ? 1 : 0));
    });
}

void useRules(Scene& scene, const Rules& rules, const Successors& successors) {
    const PolarityTable& from = scene.rules.polarities;
    const auto stays = [&](Polarity old) {
        return successors[old] == old && rules.polarities[old].name == from[old].name;
    };
    if (!std::all_of(from.all().begin(), from.all().end(), stays)) {
        const Succession succession{from, rules.polarities, successors};
        succession.keepFollowers(scene.fills);
        succession.keepFollowers(scene.gizmos);
        for (AnyGizmo& pattern : scene.defaults)
            succession.follow(pattern);
        for (const TerrainKind& kind : scene.terrain.kinds()) {
            ByPolarity<double>& level = scene.terrain[scene.terrain.idOf(kind)].level;
            for (const ByPolarity<double> before = std::exchange(level, {}); const Polarity old : from.all())
                if (successors[old] != Polarity::none)
                    level[successors[old]] = levelInfo().nearestAllowed(level[successors[old]] + before[old]);
        }
    }
    scene.rules = rules;
}

} // namespace manafield
