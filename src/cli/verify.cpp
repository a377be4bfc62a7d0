#include "check/verify.hpp"

#include "cli/commands.hpp"
#include "cli/devices.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"
#include "platform/gl_device.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

/// As one word for a POSIX shell.
std::string shellWord(const std::string& text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos)
        return text;
    std::string word = "'";
    for (const char letter : text)
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

/// The files that a stage of the gpu engine is mostly made of.
std::string_view shadersOf(std::string_view stage, Solver solver) {
    if (stage == "push" || stage == "crowd")
        return solver == Solver::direct ? "shared/law.glsl, compute/push_direct.comp, compute/sort_*"
               : solver == Solver::cells
                   ? "shared/law.glsl, shared/cells.glsl, compute/push_listed.comp, compute/sort_*"
                   : "shared/law.glsl, shared/mesh.glsl, compute/push_listed.comp, compute/mesh_*";
    return stage == "check"             ? "compute/compare.comp, compute/spans.glsl"
           : stage.starts_with("react") ? "compute/partners.comp, compute/react.comp, compute/move.comp"
           : stage == "move" ? "compute/move.comp, compute/overlaps.comp, shared/motion.glsl, shared/walls.glsl"
           : stage == "look" ? "compute/look.comp, compute/discs.glsl"
                             : "compute/erase.comp, compute/take.comp, compute/discs.glsl";
}

class Verification {
public:
    explicit Verification(const Options& options) : options_(options), workers_(options.threads) {}

    /// The gpu engine takes the current context's device.
    void check(const std::vector<EngineKind>& kinds, std::span<const std::string> names,
               std::span<const Start> scenes) {
        std::vector<std::unique_ptr<Engine>> engines;
        onSecondDevice_ = json_.contains("devices");
        for (const EngineKind kind : kinds) {
            const auto& engine =
                engines.emplace_back(makeEngine({kind, options_.threads, options_.shaderSources()}));
            const std::string role(onSecondDevice_ ? "window" : nameOf(kind));
            json_["devices"][role] = engine->device();
            say(fmt::format("{}: {}", role, engine->device()));
        }
        say(fmt::format("{:<13} {:>5} {:>10}  {:<10} {:>8} {:>8} {:>8} {:>8}", "scene", "step", "particles",
                        "solver", "rms", "allowed", "worst", "crowd"));
        for (std::size_t i = 0; i < scenes.size(); ++i)
            checkScene(engines, names[i], scenes[i],
                       static_cast<double>(i) / static_cast<double>(scenes.size()));
    }

    int finish() {
        json_["passed"] = misses_ == 0;
        const std::size_t all = json_["results"].size();
        say(misses_ == 0 ? fmt::format("All {} comparisons agree with the reference.", all)
                         : fmt::format("{} of {} comparisons missed.", misses_, all));
        if (options_.json)
            print(json_);
        return misses_ == 0 ? 0 : 1;
    }

private:
    void checkScene(std::span<std::unique_ptr<Engine>> engines, const std::string& name, const Start& start,
                    double shareBefore) {
        // The cpu engine leads the way to each compared step, so that --steps reproduces it whichever engine
        // missed.
        Simulation simulation(start, {EngineKind::cpu, options_.threads}, Solver::automatic);
        const std::uint64_t firstStep = simulation.state().step;
        std::vector<std::uint64_t> stops{0, 30};
        if (simulation.state().census.total() <= 20'000)
            stops.push_back(300);
        for (const std::uint64_t stop : options_.steps ? std::vector{*options_.steps} : stops) {
            progress_.show(shareBefore);
            while (simulation.state().step < firstStep + stop)
                simulation.step();
            Verifier verifier(simulation.snapshot(), workers_);
            for (auto& engine : engines)
                for (const Plan& plan : plansFor(*engine, simulation)) {
                    record(name, stop, verifier, *engine, plan, verifier.check(*engine, plan));
                    if (engine->failed())
                        engine = makeEngine({engine->kind(), options_.threads, options_.shaderSources()});
                }
        }
    }

    /// What the engine would keep with the chosen solver, or else with each one that meets the tolerance and
    /// would not take minutes. The cpu engine does the measuring, or a broken shader could hide behind a
    /// stricter plan.
    std::vector<Plan> plansFor(Engine& engine, Simulation& leader) const {
        const Costs costs = engine.costs().value();
        State state = leader.state();
        ErrorControl control;
        state.wantedSolver = Solver::automatic;
        const Solver automatic = control.plan(state, costs).solver;
        const double mostPairs =
            engine.kind() == EngineKind::gpu ? 0.5e9 / costs.directPair / engine.slowness() : 3e9;

        std::vector<Plan> plans;
        for (const Solver solver : options_.solver ? std::vector{*options_.solver}
                                                   : std::vector{Solver::direct, Solver::cells, Solver::mesh}) {
            state.wantedSolver = solver;
            const Plan first = control.plan(state, costs);
            const bool quick = first.candidates * state.survey.count < mostPairs;
            if (options_.solver || solver == automatic || (first.solver == solver && quick))
                plans.push_back(control.keptPlan(leader.engine(), state, costs));
        }
        return plans;
    }

    std::string reproduction(const std::string& scene, std::uint64_t step) const {
        std::string command = fmt::format("manafield verify {} --steps {}", shellWord(scene), step);
        for (const std::string& setting : options_.settings)
            command += " --set " + shellWord(setting);
        if (onSecondDevice_ || !options_.device.empty())
            command += " --device " + shellWord(onSecondDevice_ ? "window" : options_.device);
        return options_.shaders ? command + " --shaders " + shellWord(utf8Of(*options_.shaders)) : command;
    }

    void record(const std::string& scene, std::uint64_t steps, const Verifier& verifier, const Engine& engine,
                const Plan& plan, const Verdict& verdict) {
        const State& state = verifier.state();
        const PushError& error = verdict.error;
        Json row{{"scene", scene},
                 {"step", state.step},
                 {"particles", state.census.total()},
                 {"sampled", verifier.sampleSize()},
                 {"engine", nameOf(engine.kind())},
                 {"device", engine.device()},
                 {"solver", nameOf(plan.solver)},
                 {"plan", jsonOf(plan)},
                 {"rms_error", error.rms},
                 {"allowed_error", verifier.allowed()},
                 {"worst_error", error.worst},
                 {"crowd_error", error.crowdRms},
                 {"passed", !verdict.miss}};
        say(fmt::format("{:<13} {:>5} {:>10}  {} {:<6} {:>8.1e} {:>8.1e} {:>8.1e} {:>8.1e}  {}", scene,
                        state.step, withSeparators(state.census.total()), nameOf(engine.kind()),
                        nameOf(plan.solver), error.rms, verifier.allowed(), error.worst, error.crowdRms,
                        verdict.miss ? "MISS in " + verdict.miss->stage : "ok"));
        if (const std::optional<Miss>& miss = verdict.miss) {
            ++misses_;
            // A difference between two plans shows only when both run.
            const std::string choice =
                verdict.betweenPlans
                    ? ""
                    : fmt::format(" --engine {} --solver {}", nameOf(engine.kind()), nameOf(plan.solver));
            const std::string command = reproduction(scene, steps) + choice;
            row["miss"] = {{"stage", miss->stage}, {"detail", miss->detail}, {"reproduce", command}};
            if (miss->particle)
                row["miss"]["particle"] = *miss->particle;
            say(fmt::format("    first stage that differs: {}\n    {}{}\n    reproduce with: {}", miss->stage,
                            miss->particle ? fmt::format("worst particle {}: ", *miss->particle) : "",
                            miss->detail, command));
            if (engine.kind() == EngineKind::gpu)
                say(fmt::format(
                    "    its shaders: {}{}", shadersOf(miss->stage, plan.solver),
                    plan.sight.cutoff > 0
                        ? ", compute/wall_*, compute/tiles.glsl, shared/sight.glsl, shared/views.glsl"
                        : ""));
        }
        json_["results"].push_back(row);
    }

    void say(const std::string& line) {
        if (options_.json)
            return;
        progress_.erase();
        fmt::print("{}\n", line);
        std::fflush(stdout);
    }

    const Options& options_;
    Workers workers_;
    bool onSecondDevice_ = false;
    Progress progress_{"verifying"};
    Json json_;
    std::size_t misses_ = 0;
};

} // namespace

int verify(const Options& options) {
    if (options.engine == EngineKind::reference)
        throw InputError("verify compares other engines with the reference; choose --engine gpu or cpu");
    std::vector<std::string> names = options.scenes;
    if (names.empty())
        for (const BuiltInScene& scene : builtInScenes())
            if (!scene.workload)
                names.push_back(scene.name);
    const std::vector<Start> scenes = openStarts(names, options.settings);
    Verification verification(options);
    if (options.engine.value_or(gl::builtIn() ? EngineKind::gpu : EngineKind::cpu) == EngineKind::cpu) {
        verification.check({EngineKind::cpu}, names, scenes);
    } else {
        std::vector kinds =
            options.engine ? std::vector{EngineKind::gpu} : std::vector{EngineKind::cpu, EngineKind::gpu};
        forEachDevice(options, [&](const gl::Device&) {
            verification.check(std::exchange(kinds, {EngineKind::gpu}), names, scenes);
        });
    }
    return verification.finish();
}

} // namespace manafield::cli
