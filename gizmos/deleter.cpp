#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Deleter final : Gizmo {
    double radius = 100;

    Asks ask(const Rules& rules) override { return {.erase = Disc{position(), radius, affected(rules)}}; }

    void draw(Sketch& sketch) const override {
        sketch.pen({1.0f, 0.42f, 0.5f});
        sketch.reach(radius);
        sketch.plate(12);
        sketch.line({-4.5f, -4.5f}, {4.5f, 4.5f});
        sketch.line({-4.5f, 4.5f}, {4.5f, -4.5f});
    }
};

} // namespace

GizmoKind deleterKind() {
    return {.name = "deleter",
            .help = "Deletes every particle within its radius.",
            .keys = "1",
            .parameters = {member<&Deleter::radius>(radiusInfo), affectedParameter()},
            .live = {},
            .make = makeGizmo<Deleter>};
}

} // namespace manafield
