// A small game on the realm scene. A wizard walks toward the richest mana in sight, casts, and opens a door.
// Each frame gathers what a renderer would draw, and every few seconds one is printed as text.
#include <manafield/manafield.hpp>

#include <cmath>
#include <cstdio>

namespace {

struct Spot {
    double x, y;
};

/// Moves toward the goal, and returns whether it has arrived.
bool approach(Spot& spot, Spot goal, double stride) {
    const double distance = std::hypot(goal.x - spot.x, goal.y - spot.y);
    const double share = distance > stride ? stride / distance : 1;
    spot = {spot.x + share * (goal.x - spot.x), spot.y + share * (goal.y - spot.y)};
    return share == 1;
}

void draw(const mf::Simulation& field, Spot wizard, const std::vector<Spot>& sparks) {
    constexpr std::size_t columns = 64;
    constexpr std::size_t rows = 12;
    const mf::Rect screen{wizard.x - 160, wizard.y - 60, 320, 120, MF_ALL};
    std::string text(columns * rows, ' ');
    const auto plot = [&](Spot spot, char letter) {
        const double column = (spot.x - screen.left) / screen.width * columns;
        const double row = (spot.y - screen.top) / screen.height * rows;
        if (column >= 0 && column < columns && row >= 0 && row < rows)
            text[static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column)] = letter;
    };
    // Frames fall between steps, so each particle is drawn part of the way along its last move.
    const double back = *field.rule("timestep") - field.leftover();
    for (const mf::Particle& particle : *field.particlesIn(screen))
        plot({particle.x - double{particle.vx} * back, particle.y - double{particle.vy} * back}, '.');
    for (const Spot spark : sparks)
        plot(spark, '*');
    plot(wizard, '@');
    for (std::size_t row = 0; row < rows; ++row)
        std::printf("|%s|\n", text.substr(row * columns, columns).c_str());

    const std::vector<float> sides = *field.densityIn(screen, 2, 1);
    const mf::Level here = *field.level({wizard.x, wizard.y, 60, MF_ALL});
    std::printf("%.0f particles to the west and %.0f to the east. The level here is %.0f, and rises %s.\n\n",
                double{sides.at(0)}, double{sides.at(1)}, here.level,
                here.gradient_x > 0 ? "eastward" : "westward");
}

} // namespace

int main() {
    auto field = mf::Simulation::open("realm");
    if (!field) {
        std::fprintf(stderr, "%s\n", field.error.c_str());
        return 1;
    }
    constexpr int framesPerSecond = 50; // the field takes 60 steps a second, whatever this is
    constexpr double frameTime = 1.0 / framesPerSecond;
    constexpr std::size_t cost = 30;
    const std::vector<mf::Tile> door{{59, 7}}; // of the ruins
    Spot wizard{1100, 150};
    Spot goal = wizard;
    std::vector<Spot> sparks;

    field->setWalls(door, true);
    for (int frame = 1; frame <= 12 * framesPerSecond; ++frame) {
        if (frame == 4 * framesPerSecond) {
            std::puts("The door of the ruins opens, and grass grows before it.");
            field->setWalls(door, false);
            field->setTerrain({{57, 7}, {58, 7}}, "forest");
        }
        if (frame % 10 == 1) {
            const mf::Level richest =
                *field->richest({wizard.x, wizard.y, 140, *field->findPolarity("arcane")}, 30);
            goal = {richest.x, richest.y}; // with none in sight, that is where she stands
        }
        approach(wizard, goal, 60 * frameTime);
        if (frame % (2 * framesPerSecond) == 2 * framesPerSecond - 5) {
            const std::vector<mf::Particle> spent =
                *field->spendParticles({wizard.x, wizard.y, 50, MF_ALL}, cost);
            for (const mf::Particle& particle : spent)
                sparks.push_back({particle.x, particle.y});
            std::printf("%4.1f s: a cast at %3zu%% power\n", field->info().time, 100 * spent.size() / cost);
        }
        std::vector<Spot> flying;
        for (Spot spark : sparks)
            if (!approach(spark, wizard, 100 * frameTime))
                flying.push_back(spark);
        sparks = flying;

        if (const auto stepped = field->advance(frameTime); !stepped) {
            std::fprintf(stderr, "%s\n", stepped.error.c_str());
            return 1;
        }
        if (frame % (4 * framesPerSecond) == 0)
            draw(*field, wizard, sparks);
    }
}
