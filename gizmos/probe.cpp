#include "core/text.hpp"
#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Probe final : Gizmo {
    double radius = 100;

    std::size_t count = 0;

    Asks ask(const Rules& rules) override { return {.count = Disc{position(), radius, affected(rules)}}; }

    void react(const Answers& answers, Surroundings& /*surroundings*/) override {
        count = answers.counted.total();
    }

    void draw(Sketch& sketch) const override {
        sketch.pen(colours::text);
        sketch.reach(radius);
        sketch.plate(8);
        sketch.dot({0, 0}, 1.8f);
        for (const double turns : {0.0, 0.25, 0.5, 0.75})
            sketch.line(heading(turns) * 6.0, heading(turns) * 13.0);
    }

    std::string caption() const override { return withSeparators(count); }
};

} // namespace

GizmoKind probeKind() {
    return {.name = "probe",
            .help = "Counts the particles within its radius, and changes nothing.",
            .keys = "7",
            .parameters = {member<&Probe::radius>(radiusInfo), affectedParameter()},
            .live = {member<&Probe::count>({.key = "count",
                                            .unit = "particles",
                                            .help = "The particles within its radius in the last step.",
                                            .valid = anyCount,
                                            .grainExponent = 1})},
            .readings = {"count"},
            .make = makeGizmo<Probe>};
}

} // namespace manafield
