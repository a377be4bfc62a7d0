#include "app/document/measurement.hpp"
#include "sim/scene_keys.hpp"
#include <fmt/format.h>

namespace manafield::app {

void Measurement::start(bool tuning) {
    result_.reset();
    remark_.clear();
    progress_ = 0;
    document_.send(Measure{++id_, goal, tuning});
}

void Measurement::cancel() {
    ++id_;
    progress_.reset();
    document_.send(CancelMeasure{});
}

void Measurement::receive(const Reply& reply) {
    if (const auto* progress = std::get_if<MeasureProgress>(&reply); progress && progress->id == id_)
        progress_ = progress->share;
    const auto* measured = std::get_if<Measured>(&reply);
    if (!measured || measured->request.id != id_)
        return;
    progress_.reset();
    if (const auto* refill = std::get_if<Refill>(&measured->result)) {
        result_ = *refill;
        measuredRules_ = measured->scene.rules;
    } else if (const auto* failure = std::get_if<std::string>(&measured->result)) {
        document_.status().complain(remark_ = *failure);
    } else if (document_.scene().origin != measured->scene.origin) {
        document_.status().say("Another scene is open now, so the tuned rules were not applied.");
    } else {
        adopt(*measured, std::get<Tuning>(measured->result));
    }
}

/// Only what tuning changed, so that edits made meanwhile stay.
void Measurement::adopt(const Measured& measured, const Tuning& tuning) {
    const Scene& before = measured.scene;
    const Scene& tuned = tuning.scene;
    document_.beginGesture();
    const auto editChanged = [&](const auto& table, const auto& from, const auto& to, auto edit) {
        for (const auto& parameter : table) {
            edit.key = parameter.key;
            edit.value = parameter.read(to);
            if (edit.value != parameter.read(from))
                document_.edit(edit, "tune");
        }
    };
    // All at once, because a core and a range may suit only each other.
    Rules rules = document_.scene().rules;
    for (const Parameter<Rules>& rule : ruleParameters())
        if (rule.read(tuned.rules) != rule.read(before.rules))
            rule.write(rules, rule.read(tuned.rules));
    document_.edit(SetRules{rules}, "tune");
    if (const SceneKey key = SceneKey::find(tuned, tuning.key);
        tuning.key.starts_with("terrain.") && document_.scene().terrain.find(tuning.check.trial.terrain) != 0) {
        Scene scene = document_.scene();
        SceneKey::find(scene, tuning.key).write(scene, key.read(tuned));
        document_.edit(SetTerrain{scene.terrain}, "tune");
    }
    for (const GizmoKind& kind : gizmoKinds())
        editChanged(kind.parameters, *before.newGizmo(kind, {0, 0}), *tuned.newGizmo(kind, {0, 0}),
                    SetDefault{&kind, {}, {}});
    for (std::size_t i = 0; i < before.gizmos.size(); ++i)
        if (const AnyGizmo& gizmo = before.gizmos[i]; document_.scene().find(gizmo->id))
            editChanged(gizmo.kind().parameters, *gizmo, *tuned.gizmos[i], SetGizmo{gizmo->id, {}, {}});

    result_ = tuning.check;
    measuredRules_ = tuned.rules;
    const std::string& key = tuning.key;
    remark_ = fmt::format("Set {} to {:g}, {}and the limit to {}.", key.substr(key.find('.') + 1), tuning.to,
                          tuning.core ? fmt::format("the core to {:g}, ", *tuning.core) : "",
                          withSeparators(tuned.rules.limit));
    document_.status().say(remark_);
}

} // namespace manafield::app
