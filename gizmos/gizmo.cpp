#include "gizmos/gizmo.hpp"

namespace manafield {

bool Gizmo::activeAt(double time, double timestep) const {
    const double now = time + timestep * 1e-3; // the clock is a sum of steps, and so is slightly off
    return now >= start && now < stop;
}

std::vector<Parameter<Gizmo>> GizmoKind::allParameters() const {
    std::vector all(commonGizmoParameters().begin(), commonGizmoParameters().end());
    all.insert(all.end(), parameters.begin(), parameters.end());
    return all;
}

const Parameter<Gizmo>& GizmoKind::parameter(std::string_view key) const {
    return parameterOf<Gizmo>(name, {commonGizmoParameters(), parameters}, key);
}

const Parameter<Gizmo>& GizmoKind::parameterOrLiveValue(std::string_view key) const {
    return parameterOf<Gizmo>(name, {live, parameters, commonGizmoParameters()}, key);
}

Parameters<Gizmo> commonGizmoParameters() {
    static const auto table = std::to_array<Parameter<Gizmo>>({
        member<&Gizmo::name>({.key = "name", .help = "Shown beside it, and in plots and logs."}),
        member<&Gizmo::x>({.key = "x", .unit = "units", .help = "From the left edge.", .valid = anyCoordinate}),
        member<&Gizmo::y>({.key = "y", .unit = "units", .help = "From the top edge.", .valid = anyCoordinate}),
        member<&Gizmo::start>(
            {.key = "start", .unit = "s", .help = "It does nothing before this time.", .slider = {0, 600}}),
        member<&Gizmo::stop>({.key = "stop",
                              .unit = "s",
                              .help = "It does nothing from this time on.",
                              .valid = {0, std::numeric_limits<double>::infinity()},
                              .slider = {0, 600}}),
        member<&Gizmo::throughWalls>(
            {.key = "through_walls", .help = "It also reaches what walls hide from it."}),
    });
    return table;
}

Parameter<Gizmo> polarityParameter(std::string_view help) {
    return member<&Gizmo::polarity>({.key = "polarity", .help = help, .namesPolarity = true});
}

Parameter<Gizmo> affectedParameter() {
    static constexpr std::array words{polarity_words::all};
    return member<&Gizmo::polarity>(
        {.key = "polarity", .help = "The particles that it acts on.", .choices = words, .namesPolarity = true});
}

std::size_t accrue(double& credit, double rate, double timestep) {
    credit = std::min(credit, 1.0) + rate * timestep;
    return static_cast<std::size_t>(std::clamp(credit + 1e-9, 0.0, anyCount.high));
}

} // namespace manafield
