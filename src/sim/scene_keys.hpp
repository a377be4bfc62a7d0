#pragma once

#include "sim/commands.hpp"
#include <functional>

namespace manafield {

inline constexpr std::string_view keyExamples =
    "a key looks like rules.range, world.width, polarity.NAME.push.OTHER, terrain.NAME.recovery, "
    "defaults.eater.target, fill.0.count "
    "or gizmo.NAME.rate";

/// One value of a scene, as a key of --set names it: rules.range, fill.0.count, gizmo.NAME.rate and so on.
struct SceneKey {
    ParameterInfo parameter;
    std::function<Value(const Scene&)> read;
    /// As if the scene's file had said so. It takes what the parameter has accepted.
    std::function<void(Scene&, const Value&)> write;
    /// What makes the change in a running simulation. It is empty for a key that says only how a run begins.
    std::function<Command(const Scene&, const Value&)> command{};

    /// It serves any scene with the same fills, walls and gizmos. Throws an InputError that suggests a key.
    static SceneKey find(const Scene& scene, std::string_view key);
};

/// A rule's bare name stands for rules.NAME.
std::string fullKey(std::string_view typed);

} // namespace manafield
