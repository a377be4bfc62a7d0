#include "tests/timing/timing.hpp"

#include <fmt/format.h>
#include <manafield/manafield.hpp>

#include <cmath>
#include <stdexcept>

namespace manafield::timing {

namespace {

void require(const mf::Status& status) {
    if (!status)
        throw std::runtime_error(status.error);
}

void once(const std::string& name, const std::function<mf::Status()>& call, int calls = 1) {
    report(
        name, [&] { require(call()); }, calls);
}

void atEach(const std::vector<mf::Disc>& discs, const std::string& name,
            const std::function<mf::Status(const mf::Disc&)>& call) {
    const auto all = [&] {
        for (const mf::Disc& disc : discs)
            require(call(disc));
    };
    report(fmt::format("{} x {}", discs.size(), name), all);
}

void timeGizmos(mf::Simulation& field, const std::vector<mf::Disc>& discs) {
    using Disc = const mf::Disc&;
    std::vector<mf::Simulation::Id> ids;
    atEach(discs, "add a gizmo", [&](Disc disc) {
        const auto added = field.addGizmo("snake", disc.x, disc.y);
        ids.push_back(*added);
        return mf::Status{added.code, added.error};
    });
    atEach(discs, "move a gizmo", [&](Disc disc) { return field.moveGizmo(ids.back(), disc.x, disc.y); });
    atEach(discs, "set a gizmo", [&](Disc disc) { return field.setGizmo(ids.back(), "radius", disc.radius); });
    atEach(discs, "get a gizmo", [&](Disc) { return field.gizmo(ids.back(), "score"); });
    atEach(discs, "steer a gizmo", [&](Disc) { return field.steerGizmo(ids.back(), MF_UP); });
    atEach(discs, "read a gizmo's tiles", [&](Disc) { return field.gizmoTiles(ids.back()); });
    atEach(discs, "miss a gizmo's name", [&](Disc) { return field.findGizmo("nobody"), mf::Status(); });
    once("read the gizmos", [&] { return field.gizmos(); });
    atEach(discs, "remove a gizmo", [&](Disc) { return field.removeGizmo(ids.front()++); });
}

/// In the middle one of the scene's wall tiles that have open ground on both sides, if it has any.
void timeDoors(mf::Simulation& field) {
    const std::vector<std::uint8_t> walls = *field.walls();
    std::vector<mf::Tile> thin;
    for (std::size_t index = 1; index + 1 < walls.size(); ++index)
        if (walls[index] != 0 && walls[index - 1] == 0 && walls[index + 1] == 0)
            thin.push_back({static_cast<int>(index) % field.info().columns,
                            static_cast<int>(index) / field.info().columns});
    for (const bool blocked : {false, true})
        if (const std::size_t door = thin.size() / 2; !thin.empty())
            once(fmt::format("{} a door, and step", blocked ? "close" : "open"), [&] {
                require(field.setWalls({thin[door], {thin[door].column, thin[door].row + 1}}, blocked));
                return field.step();
            });
}

} // namespace

void timeLibrary(const std::string& scene, bool gpu) {
    using Disc = const mf::Disc&;
    mf::Simulation field;
    once("create", [&] {
        mf::Result<mf::Simulation> made = mf::Simulation::open(scene, {gpu ? MF_GPU : MF_CPU});
        field = std::move(*made);
        return mf::Status{made.code, made.error};
    });
    std::vector<mf::Disc> discs;
    std::vector<mf::Cost> costs;
    for (int i = 0; i < 1000; ++i) {
        discs.push_back({std::fmod(i * 0.7548776662, 1) * field.info().width,
                         std::fmod(i * 0.569840291, 1) * field.info().height, 100, MF_BOTH});
        costs.push_back({discs.back(), 5, 0});
    }
    atEach(discs, "count, before any step", [&](Disc disc) { return field.count(disc); });
    once("the first step", [&] { return field.step(); });
    require(field.step(2));
    once(
        "step", [&] { return field.step(10); }, 10);
    timeDoors(field);
    atEach(discs, "level", [&](Disc disc) { return field.level(disc); });
    atEach(discs, "richest spot", [&](Disc disc) { return field.richest(disc, 25); });
    atEach(discs, "read a rectangle", [&](Disc disc) {
        return field.particlesIn({disc.x, disc.y, 320, 180, MF_ALL});
    });
    atEach(discs, "spend and list", [&](Disc disc) { return field.spendParticles(disc, 1); });
    atEach(discs, "count", [&](Disc disc) { return field.count(disc); });
    atEach(discs, "spend", [&](Disc disc) { return field.spend(disc, 5); });
    once("1000 counts in one call", [&] { return field.countMany(discs); });
    once("1000 spends in one call", [&] { return field.spendMany(costs); });
    atEach(discs, "add 5 particles", [&](Disc disc) { return field.addParticles(disc, 5); });
    atEach(discs, "add at a point", [&](Disc disc) { return field.addParticlesAt({disc.x, disc.y}); });
    atEach(discs, "set a rule", [&](Disc disc) { return field.setRule("max_speed", 2 * disc.radius); });
    atEach(discs, "get a rule", [&](Disc) { return field.rule("range"); });
    once("density, 160 x 90", [&] { return field.density(160, 90); });
    once("read the particles", [&] { return field.particles(); });
    once("read the events", [&] { return field.events(); });
    once("hash", [&] { return field.hash(); });
    std::string bytes;
    once("save", [&] { return bytes = *field.save(), mf::Status(); });
    once("restore", [&] { return field.restore(bytes); });
    once("the first step after it", [&] { return field.step(); });
    timeGizmos(field, discs);
    atEach(discs, "set a wall", [&](Disc disc) {
        return field.setWalls({{static_cast<int>(disc.x), static_cast<int>(disc.y)}});
    });
    once("read the walls", [&] { return field.walls(); });
    once("the first step among walls", [&] { return field.step(); });
    once(
        "step among walls", [&] { return field.step(5); }, 5);
}

} // namespace manafield::timing
