// A wizard casts until the mana around her runs low, rests, and casts again.
#include <manafield/manafield.hpp>

#include <cstdio>

int main(int count, char** words) {
    auto field = mf::Simulation::open(count > 1 ? words[1] : "mana");
    if (!field) {
        std::fprintf(stderr, "%s\n", field.error.c_str());
        return 1;
    }
    const mf::Disc reach{800, 450, 100, MF_BOTH};
    const std::size_t cost = 40;
    for (int frame = 0; frame <= 600; ++frame) { // 20 seconds at 30 frames a second
        if (frame < 120 ? frame % 15 == 0 : frame == 600)
            std::printf("%4.1f s: a cast at %3zu%% power\n", field->info().time,
                        100 * *field->spend(reach, cost) / cost);
        field->advance(1.0 / 30);
    }
}
