#include "app/thread/simulation_worker.hpp"
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/scene_writer.hpp"
#include "io/table_reader.hpp"
#include "platform/gl_error.hpp"
#include "platform/terminal.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

/// Edits and quitting wait for the step in progress, so a choice of the user's must not make that take long.
void requireBearable(Simulation& simulation) {
    constexpr double longestStep = 3;
    const bool reference = simulation.engine().kind() == EngineKind::reference;
    if (!reference && simulation.state().wantedSolver == Solver::automatic)
        return;
    if (const double seconds = simulation.plan().seconds * simulation.engine().slowness();
        seconds > longestStep)
        throw InputError(
            fmt::format("Paused: with this many particles, one step would take about {:.0f} s. Choose {}.",
                        seconds, reference ? "the cpu or gpu engine" : "the auto solver"));
}

} // namespace

SimulationWorker::SimulationWorker(Playback& playback, Replies& replies, std::size_t historyBytes)
    : playback_(playback), replies_(replies), history_(simulation_, historyBytes),
      autosave_(
          [this] { // a look at the past must not cost the work done since
              return (history_.timeline().rewound() ? Snapshot(*history_.timeline().latest())
                                                    : simulation_.snapshot())
                  .shownWith(view_.overlays);
          },
          replies) {}

void SimulationWorker::step() {
    try {
        requireBearable(simulation_);
        simulation_.events().watch(view_.effects != nullptr);
        keepEditsAhead();
        show(playback_.step(view_, [this] { history_.step(); }));
    } catch (const gl::Fault&) {
        throw;
    } catch (...) { // or it would fail again in every frame
        on(Advance{});
        replies_.send(StepFailed{});
        throw;
    }
    plots_.note(simulation_, extent(), view_.overlays.plots);
    autosave_.noteStep();
    if (film_ && playback_.film(*film_).failed())
        stopFilm();
}

void SimulationWorker::on(const Advance& message) {
    const double most = message.pace > 0 ? 0.1 * message.pace + simulation_.state().scene.rules.timestep : 0;
    playback_.clock().owe(message.seconds * message.pace, most);
}

void SimulationWorker::on(const StepOnce& /*message*/) {
    history_.timeline().rewound() ? seek(extent().now + 1) : step();
}

void SimulationWorker::on(const Apply& message) {
    const Command& command = message.command;
    simulation_.events().watch(view_.effects != nullptr);
    keepEditsAhead();
    const bool wipes =
        std::holds_alternative<ClearParticles>(command) || std::holds_alternative<Restart>(command);
    if (wipes && simulation_.state().hasPlacedParticles() && simulation_.state().census.total() > 0)
        autosave_.close();
    if (!history_.apply(command, message.gesture))
        replies_.complain(
            "That cannot be undone: the state is too large for the history memory, on the Engine tab.");
    if (!std::holds_alternative<Steer>(command))
        noteEdit();
}

void SimulationWorker::on(const SwitchEngine& message) {
    on(Apply{UseEngine{{message.kind, simulation_.choice().threads, simulation_.choice().shaders}},
             {"engine"}});
}

void SimulationWorker::on(const UseShaders& message) {
    on(Apply{UseEngine{{simulation_.choice().kind, simulation_.choice().threads, message.shaders}},
             {"shaders"}});
}

void SimulationWorker::on(const Open& message) {
    const Start start = message.name.empty()
                            ? LoadScene{{.origin = std::make_shared<const Origin>(Origin{"untitled", {}})}}
                            : openStart(message.name, message.settings);
    const std::string file = utf8Of(std::filesystem::path(message.name).filename());
    autosave_.close();
    history_.apply(start,
                   {message.name.empty() ? "new scene" : (message.reloading ? "reload " : "open ") + file});
    const Scene& scene = sceneOf(start);
    if (message.name.empty())
        return;
    replies_.send(Opened{message, scene.origin, scene.overlays});
    replies_.say(message.reloading           ? "Reloaded " + message.name
                 : scene.description.empty() ? "Opened " + message.name
                                             : scene.description);
}

void SimulationWorker::on(const Save& message) {
    const Snapshot snapshot = simulation_.snapshot().shownWith(view_.overlays);
    const Scene& scene = snapshot.state.scene;
    Inputs inputs = message.inputs;
    inputs.add(scene);
    inputs.requireSpared(message.path);
    std::string words = "Saved " + utf8Of(message.path);
    if (extensionOf(message.path) == ".mfsave") {
        writeSave(message.path, snapshot);
    } else {
        if (const auto remark = writeScene(message.path, snapshot.state.sceneToKeep())) {
            printMessage(*remark);
            words += ". " + *remark;
        }
        if (snapshot.state.hasPlacedParticles())
            words += ". Particles placed by hand are kept only by a .mfsave.";
    }
    replies_.send(Saved{message.path, scene.origin, scene.overlays, stampOf(message.path)});
    replies_.say(words);
}

void SimulationWorker::on(const ReadFill& message) {
    Fill fill{.shape = message.shape, .count = 20'000};
    if (message.shape == Shape::table)
        fill.table = readParticleTable(message.path, simulation_.state().scene.rules.polarities);
    else
        fill.picture = readDensityImage(message.path);
    replies_.send(FillRead{fill, message.dropped});
}

void SimulationWorker::on(const ToggleFilm& message) {
    if (film_)
        return stopFilm();
    playback_.startFilm(message.path, message.shape);
    film_ = message.path;
}

void SimulationWorker::stopFilm() {
    if (const std::optional<std::filesystem::path> path = std::exchange(film_, {}))
        background_.commit(playback_.stopFilm(*path, view_), std::filesystem::absolute(*path));
}

void SimulationWorker::show(const std::vector<Event>& events) {
    if (unshown_.size() < Events::most)
        unshown_.insert(unshown_.end(), events.begin(), events.end());
}

void SimulationWorker::seek(Tick tick) {
    simulation_.events().watch(false); // what is replayed on the way has been shown before
    history_.seek(tick);
}

void SimulationWorker::noteEdit() {
    show(playback_.takeEvents());
    autosave_.noteEdit();
    lastEdit_ = extent().now;
}

void SimulationWorker::keepEditsAhead() {
    if (lastEdit_ > extent().now) {
        autosave_.close();
        lastEdit_ = extent().now;
    }
}

void SimulationWorker::reverse(bool back) {
    const std::string name = back ? history_.undoName() : history_.redoName();
    if (name.empty())
        return replies_.say(back ? "There is nothing to undo." : "There is nothing to redo.");
    back ? history_.undo() : history_.redo();
    noteEdit();
    replies_.say(fmt::format("{}: {}", back ? "Undone" : "Redone", name));
}

void SimulationWorker::recover(std::string_view fault) {
    playback_.forgetGl();
    const bool onGpu = simulation_.engine().kind() == EngineKind::gpu;
    simulation_.events().watch(false);
    const Tick lost = history_.leaveGpu();
    lastEdit_ = std::min(lastEdit_, extent().last);
    const std::string back =
        lost > 0 ? fmt::format(", {} steps back and with all your edits,", withSeparators(lost)) : "";
    replies_.complain(
        fmt::format("The GPU failed: {}. {}", fault,
                    onGpu ? fmt::format("The field goes on from its last good state{} on the cpu engine.", back)
                          : "The field was not on it, and is unharmed."));
}

void SimulationWorker::close() {
    if (simulation_.engine().kind() == EngineKind::gpu)
        simulation_.engine().particles(); // a fault must show while there is a history to recover from
    autosave_.close();
    stopFilm();
}

Frame SimulationWorker::frame() {
    if (!unshown_.empty())
        replies_.send(std::exchange(unshown_, {}));
    const Engine& engine = simulation_.engine();
    if (!device_ || device_->first != engine.kind())
        device_.emplace(engine.kind(), engine.device());
    return {{simulation_, view_.overlays},
            simulation_.plan(),
            engine.kind(),
            device_->second,
            simulation_.solverNotice(),
            playback_.clock().recentSeconds(),
            extent(),
            history_.bytes(),
            history_.undoName(),
            history_.redoName(),
            view_.overlays.plots ? plots_.charts(extent().now, simulation_.state())
                                 : std::vector<chart::LineChart>(),
            film_ ? std::optional(playback_.film(*film_).seconds()) : std::nullopt};
}

RewindTotals SimulationWorker::totals() const {
    return {extent().last - extent().first, history_.bytes(), history_.timeline().cost()};
}

} // namespace manafield::app
