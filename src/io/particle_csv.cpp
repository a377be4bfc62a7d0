#include "io/particle_csv.hpp"

#include "io/output_file.hpp"

#include <fmt/compile.h>

namespace manafield {

namespace {

/// The decimal with the fewest digits that rounds to the same place, so that 100 is not written 99.99999991.
double plainest(double coordinate, double unit) {
    for (double scale = 1;; scale *= 10)
        if (const double rounded = std::rint(coordinate * scale) / scale;
            std::abs(rounded - coordinate) < 0.999 * unit)
            return rounded;
}

} // namespace

void writeParticleCsv(const std::filesystem::path& path, const Snapshot& snapshot) {
    std::vector<Particle> particles = snapshot.particles;
    std::sort(particles.begin(), particles.end(),
              [](const Particle& a, const Particle& b) { return a.id < b.id; });
    const Torus& world = snapshot.state.scene.world;
    OutputFile file(path);
    file.write("id,x,y,vx,vy,polarity\n");
    std::array<char, 160> row{};
    for (const Particle& particle : particles) {
        const Point point = world.pointOf(particle.place);
        const glm::vec2 velocity = particle.velocity + 0.0f; // turns -0 into 0
        const char* end =
            fmt::format_to(row.data(), FMT_COMPILE("{},{},{},{},{},{}\n"), particle.id,
                           plainest(point.x, world.unit().x), plainest(point.y, world.unit().y), velocity.x,
                           velocity.y, polarityOf(particle.place) == Polarity::positive ? 1 : -1);
        file.write({row.data(), end});
    }
    file.commit();
}

} // namespace manafield
