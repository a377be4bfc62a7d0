#include "io/particle_csv.hpp"

#include "platform/output_file.hpp"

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
                           velocity.y, snapshot.state.scene.rules.polarities[particle.polarity].number);
        file.write({row.data(), end});
    }
    file.commit();
}

void writeParticleTable(const std::filesystem::path& path, const ParticleTable& table,
                        const PolarityTable& polarities) {
    OutputFile file(path);
    file.write(fmt::format("x,y{}{}\n", table.velocities.empty() ? "" : ",vx,vy",
                           table.polarities.empty() ? "" : ",polarity"));
    for (std::size_t i = 0; i < table.points.size(); ++i) {
        std::string row = fmt::format("{},{}", table.points[i].x, table.points[i].y);
        if (!table.velocities.empty())
            row += fmt::format(",{},{}", table.velocities[i].x, table.velocities[i].y);
        if (!table.polarities.empty())
            row += fmt::format(",{}", polarities[table.polarities[i]].number);
        file.write(row + '\n');
    }
    file.commit();
}

} // namespace manafield
