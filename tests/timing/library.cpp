// Times each call of the library: manafield_timing [SCENE [cpu|gpu [KEY=VALUE...]]]
#include <manafield/manafield.hpp>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>

namespace {

double millisecondsOf(const std::function<mf::Status()>& call) {
    const auto start = std::chrono::steady_clock::now();
    if (const mf::Status status = call(); !status)
        std::printf("failed: %s\n", status.error.c_str());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

int main(int count, char** words) {
    const std::vector<std::string> arguments(words + 1, words + count);
    mf::Options options{count > 2 && arguments[1] == "gpu" ? MF_GPU : MF_CPU};
    options.settings.assign(arguments.begin() + std::min(count - 1, 2), arguments.end());
    mf::Simulation field;
    const auto time = [](const char* name, const std::function<mf::Status()>& call) {
        std::printf("%-32s%10.3f ms\n", name, millisecondsOf(call));
    };
    time("create", [&] {
        mf::Result<mf::Simulation> made = mf::Simulation::open(count > 1 ? arguments[0] : "wide-100k", options);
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
    const auto thousand = [&](const char* name, const std::function<mf::Status(const mf::Disc&)>& call) {
        time(name, [&] {
            mf::Status status;
            for (const mf::Disc& disc : discs)
                status = call(disc);
            return status;
        });
    };
    thousand("1000 counts, before any step", [&](const mf::Disc& disc) { return field.count(disc); });
    field.step(10);
    std::printf("%-32s%10.3f ms\n", "step", millisecondsOf([&] { return field.step(20); }) / 20);
    thousand("1000 counts", [&](const mf::Disc& disc) { return field.count(disc); });
    thousand("1000 spends", [&](const mf::Disc& disc) { return field.spend(disc, 5); });
    time("1000 counts in one call", [&] { return field.countMany(discs); });
    time("1000 spends in one call", [&] { return field.spendMany(costs); });
    thousand("1000 x add 5 particles", [&](const mf::Disc& disc) { return field.addParticles(disc, 5); });
    thousand("1000 x add at a point", [&](const mf::Disc& disc) {
        return field.addParticlesAt({disc.x, disc.y});
    });
    time("density, 160 x 90", [&] { return field.density(160, 90); });
    time("particles", [&] { return field.particles(); });
    time("events", [&] { return field.events(); });
    std::string bytes;
    time("save", [&] { return bytes = *field.save(), mf::Status(); });
    time("restore", [&] { return field.restore(bytes); });
    std::vector<mf::Simulation::Id> ids;
    thousand("1000 x add a gizmo", [&](const mf::Disc& disc) {
        return ids.push_back(*field.addGizmo("probe", disc.x, disc.y)), mf::Status();
    });
    thousand("1000 x move a gizmo",
             [&](const mf::Disc& disc) { return field.moveGizmo(ids.back(), disc.x, disc.y); });
    thousand("1000 x set a gizmo",
             [&](const mf::Disc& disc) { return field.setGizmo(ids.back(), "radius", disc.radius); });
    time("gizmos", [&] { return field.gizmos(); });
    thousand("1000 x remove a gizmo", [&](const mf::Disc&) { return field.removeGizmo(ids.front()++); });
}
