#include "gizmos/gizmo.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace manafield {

namespace {

struct Eater final : Gizmo {
    double radius = 20;
    std::size_t target = 40;
    double speed = 120;
    double sleep = 2;
    double burstRadius = 25;
    std::string prey{polarity_words::others};

    std::size_t eaten = 0;
    bool dormant = false;
    double sleepLeft = 0;
    bool waiting = false;
    double facing = 0;

    Eater() { polarity = ""; }

    Asks ask(const Rules& rules) override {
        if (dormant)
            return {};
        const PolaritySet hunted = rules.polarities.chosen(prey, rules.polarities.named(polarity));
        return {.take = Taker{{position(), radius, hunted}, target - std::min(eaten, target)},
                .seek = Seeker{position(), hunted}};
    }

    void react(const Answers& answers, Surroundings& surroundings) override {
        eaten += answers.taken.total();
        waiting = false;
        if (dormant)
            doze(sleepLeft - surroundings.timestep());
        else if (eaten >= target)
            burst(surroundings);
        else if (answers.nearest)
            chase(*answers.nearest, surroundings);
        else
            waiting = true;
    }

    void draw(Sketch& sketch) const override {
        const float size = 9 + 8 * static_cast<float>(std::min(eaten, target)) / static_cast<float>(target);
        const auto direction = static_cast<float>(glm::radians(facing));
        sketch.pen(sketch.polarityColour(), dormant ? 0.35f : 1);
        sketch.reach(radius);
        sketch.bittenDisc(size, direction, dormant || waiting ? 0.08f : 0.6f);
        sketch.pen(colours::background);
        sketch.sign(polarity, glm::vec2(heading(facing / 360)) * (-0.45f * size), 2.4f);
        sketch.pen(colours::text, 0.8f);
        if (dormant) {
            sketch.line({11, -19}, {17, -19});
            sketch.line({17, -19}, {11, -12});
            sketch.line({11, -12}, {17, -12});
        }
        if (waiting)
            for (const float along : {-5.0f, 0.0f, 5.0f})
                sketch.dot({along, -size - 6}, 1.5f);
    }

private:
    void doze(double seconds) {
        dormant = seconds > 1e-9;
        sleepLeft = dormant ? seconds : 0;
    }

    void burst(Surroundings& surroundings) {
        for (std::size_t i = 0; i < eaten; ++i) {
            const double turns = static_cast<double>(i) / static_cast<double>(eaten);
            surroundings.spawn(position(), heading(turns) * burstRadius,
                               surroundings.polarities().named(polarity));
        }
        surroundings.announce(*this, "burst", position(), eaten);
        eaten = 0;
        doze(sleep);
    }

    void chase(Point quarry, const Surroundings& surroundings) {
        const Point offset = surroundings.world().offset(position(), quarry);
        const double distance = glm::length(offset);
        if (distance == 0)
            return;
        facing = glm::degrees(std::atan2(offset.y, offset.x));
        moveTo(surroundings.travel(position(),
                                   offset * std::min(speed * surroundings.timestep() / distance, 1.0)));
    }
};

} // namespace

GizmoKind eaterKind() {
    static constexpr std::array preyWords{polarity_words::others, polarity_words::all};
    return {.name = "eater",
            .help =
                "Hunts particles of other polarities. When full, it bursts into its own polarity and sleeps.",
            .keys = "][",
            .parameters =
                {polarityParameter("What it bursts into."),
                 member<&Eater::prey>(
                     {.key = "prey", .help = "What it eats.", .choices = preyWords, .namesPolarity = true}),
                 member<&Eater::radius>(
                     {.key = "radius", .unit = "units", .help = "How far it bites.", .slider = {1, 400}}),
                 member<&Eater::target>({.key = "target",
                                         .unit = "particles",
                                         .help = "How many it eats before it bursts.",
                                         .valid = {1, anyCount.high},
                                         .slider = {1, 1e5},
                                         .grainExponent = 1}),
                 member<&Eater::speed>(
                     {.key = "speed", .unit = "units/s", .help = "How fast it hunts.", .slider = {0, 2000}}),
                 member<&Eater::sleep>({.key = "sleep",
                                        .unit = "s",
                                        .help = "How long it is dormant after a burst.",
                                        .slider = {0, 60}}),
                 member<&Eater::burstRadius>({.key = "burst_radius",
                                              .unit = "units",
                                              .help = "The circle on which a burst appears.",
                                              .slider = {1, 400}})},
            .live = {member<&Eater::eaten>({.key = "eaten",
                                            .unit = "particles",
                                            .help = "The particles that it has eaten since its last burst.",
                                            .valid = anyCount,
                                            .grainExponent = 1}),
                     member<&Eater::dormant>({.key = "dormant", .help = "It neither moves nor eats."}),
                     member<&Eater::sleepLeft>(
                         {.key = "sleep_left", .unit = "s", .help = "The time until it wakes."}),
                     member<&Eater::waiting>({.key = "waiting", .help = "There is nothing for it to eat."}),
                     member<&Eater::facing>({.key = "facing",
                                             .unit = "degrees",
                                             .help = "The way it last moved.",
                                             .valid = {-180, 180},
                                             .inner = true})},
            .readings = {"eaten", "dormant"},
            .events = {{"burst", "An eater bursts into `count` particles."}},
            .make = makeGizmo<Eater>};
}

} // namespace manafield
