#include "gizmos/gizmo.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

const Parameter<Gizmo>& valueOf(const GizmoKind& kind, std::string_view key) {
    return parameterOf<Gizmo>(kind.name, {kind.live, kind.parameters, commonGizmoParameters()}, key);
}

} // namespace

std::vector<Tile> Gizmo::tilesIn(const TileGrid& grid) const {
    std::vector<Tile> placed = tiles;
    for (Tile& tile : placed)
        tile = grid.wrap(grid.tileOf(position()) + tile);
    return placed;
}

bool Gizmo::activeAt(double time, double timestep) const {
    const double now = time + timestep * 1e-3; // the clock is a sum of steps, and so is slightly off
    return now >= start && now < stop;
}

std::vector<Parameter<Gizmo>> GizmoKind::allParameters() const {
    std::vector all(commonGizmoParameters().begin(), commonGizmoParameters().end());
    all.insert(all.end(), parameters.begin(), parameters.end());
    return all;
}

Parameters<Gizmo> commonGizmoParameters() {
    static const auto table = std::to_array<Parameter<Gizmo>>({
        member<&Gizmo::x>({.key = "x", .unit = "units", .help = "From the left edge.", .valid = anyCoordinate}),
        member<&Gizmo::y>({.key = "y", .unit = "units", .help = "From the top edge.", .valid = anyCoordinate}),
        member<&Gizmo::start>(
            {.key = "start", .unit = "s", .help = "It does nothing before this time.", .slider = {0, 600}}),
        member<&Gizmo::stop>({.key = "stop",
                              .unit = "s",
                              .help = "It does nothing from this time on.",
                              .valid = {0, std::numeric_limits<double>::infinity()},
                              .slider = {0, 600}}),
    });
    return table;
}

Parameter<Gizmo> polarityParameter(std::string_view help) {
    return member<&Gizmo::polarity>({.key = "polarity", .help = help, .choices = polarityNames});
}

std::size_t accrue(double& credit, double rate, double timestep) {
    credit = std::min(credit, 1.0) + rate * timestep;
    return static_cast<std::size_t>(std::clamp(credit + 1e-9, 0.0, anyCount.high));
}

double AnyGizmo::get(std::string_view key) const {
    return valueOf(*kind_, key).get(*gizmo_);
}

void AnyGizmo::set(std::string_view key, double value) {
    const Parameter<Gizmo>& parameter = valueOf(*kind_, key);
    parameter.require(value);
    parameter.set(*gizmo_, value);
}

std::string AnyGizmo::text(std::string_view key) const {
    if (lowerCase(key) == "name")
        return gizmo_->name;
    const Parameter<Gizmo>& parameter = valueOf(*kind_, key);
    const double value = parameter.get(*gizmo_);
    return parameter.type == ValueType::number ? fmt::format("{}", value) : parameter.describe(value);
}

std::string AnyGizmo::label() const {
    return gizmo_->name.empty() ? fmt::format("{} {}", kind_->name, gizmo_->id) : gizmo_->name;
}

void AnyGizmo::forget() {
    gizmo_->moveTo(gizmo_->home);
    const AnyGizmo fresh(*kind_);
    for (const Parameter<Gizmo>& value : kind_->live)
        value.set(*gizmo_, value.get(*fresh));
    gizmo_->layOut();
}

} // namespace manafield
