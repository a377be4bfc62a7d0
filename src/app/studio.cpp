#include "app/studio.hpp"

#include "app/session.hpp"
#include "core/errors.hpp"
#include "gl/error.hpp"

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

Studio::Studio(Simulation& simulation, Mailbox& box, std::size_t historyBytes, StepHooks hooks)
    : mailbox(box), outlook{simulation.state().scene.display, {}}, simulation_(simulation),
      hooks_(std::move(hooks)), history_(simulation, historyBytes),
      autosave_(
          [this] { // a look at the past must not cost the work done since
              return (history_.timeline().rewound() ? Snapshot(*history_.timeline().latest())
                                                    : simulation_.snapshot())
                  .shownWith(outlook.display);
          },
          box) {}

void Studio::step() {
    requireBearable(simulation_);
    simulation_.events().watch(outlook.effects != nullptr);
    hooks_.before(outlook);
    try {
        if (recorder_)
            recorder_->shoot(simulation_, outlook);
    } catch (const gl::Fault&) {
        throw;
    } catch (...) {
        recorder_.reset();
        throw;
    }
    keepEditsAhead();
    const Stopwatch stopwatch;
    history_.step();
    const double seconds = stopwatch.seconds();
    stepSeconds_ = std::lerp(stepSeconds_, seconds,
                             steps_ < 2 ? 1 : std::clamp(4 * std::max(seconds, stepSeconds_), 0.05, 1.0));
    totalSeconds_ += seconds;
    ++steps_;
    chronicle_.note(simulation_, history_.timeline().extent(), outlook.display.plots);
    autosave_.noteStep();
    hooks_.after(takeEvents());
}

void Studio::apply(const Command& command, const Gesture& gesture) {
    simulation_.events().watch(outlook.effects != nullptr);
    keepEditsAhead();
    const bool wipes =
        std::holds_alternative<ClearParticles>(command) || std::holds_alternative<Restart>(command);
    if (wipes && simulation_.state().created.contains("placed") && simulation_.state().census.total() > 0)
        autosave_.close();
    if (!history_.apply(command, gesture))
        mailbox.complain(
            "That cannot be undone: the state is too large for the history memory, on the Engine tab.");
    if (!std::holds_alternative<Steer>(command))
        noteEdit();
}

std::vector<Event> Studio::takeEvents() {
    std::vector<Event> events = simulation_.events().take();
    if (recorder_)
        recorder_->note(events);
    if (unshown_.size() < Events::most)
        unshown_.insert(unshown_.end(), events.begin(), events.end());
    return events;
}

void Studio::seek(Tick tick) {
    simulation_.events().watch(false); // what is replayed on the way has been shown before
    history_.seek(tick);
}

void Studio::noteEdit() {
    takeEvents();
    autosave_.noteEdit();
    lastEdit_ = history_.timeline().extent().now;
}

void Studio::keepEditsAhead() {
    if (const Tick now = history_.timeline().extent().now; lastEdit_ > now) {
        autosave_.close();
        lastEdit_ = now;
    }
}

void Studio::open(const Start& start, const std::string& gestureName) {
    autosave_.close();
    history_.apply(start, {gestureName});
}

void Studio::reverse(bool back) {
    const std::string name = back ? history_.undoName() : history_.redoName();
    if (name.empty())
        return mailbox.say(back ? "There is nothing to undo." : "There is nothing to redo.");
    back ? history_.undo() : history_.redo();
    noteEdit();
    mailbox.say(fmt::format("{}: {}", back ? "Undone" : "Redone", name));
}

void Studio::startFilm(const std::filesystem::path& path, const FilmShape& shape) {
    recorder_.emplace(path, shape, simulation_);
    filmPath_ = std::filesystem::absolute(path);
}

void Studio::stopFilm() {
    std::optional<Recorder> recorder = std::exchange(recorder_, {});
    if (!recorder)
        return;
    const std::shared_ptr<Film> film = recorder->finish(simulation_, outlook);
    mailbox.say("Finishing the film...");
    mailbox.inBackground([film, path = filmPath_, &box = mailbox] {
        film->commit();
        box.say("Saved " + path.string());
    });
}

void Studio::recover(std::string_view fault) {
    if (recorder_)
        recorder_->forgetGl();
    hooks_.forgetGl();
    const bool onGpu = simulation_.engine().kind() == EngineKind::gpu;
    simulation_.events().watch(false);
    const Tick lost = history_.leaveGpu();
    lastEdit_ = std::min(lastEdit_, history_.timeline().extent().last);
    const std::string back =
        lost > 0 ? fmt::format(", {} steps back and with all your edits,", withSeparators(lost)) : "";
    mailbox.complain(
        fmt::format("The GPU failed: {}. {}", fault,
                    onGpu ? fmt::format("The field goes on from its last good state{} on the cpu engine.", back)
                          : "The field was not on it, and goes on."));
}

void Studio::close() {
    if (simulation_.engine().kind() == EngineKind::gpu)
        simulation_.engine().particles(); // a fault must show while there is a history to recover from
    autosave_.close();
    stopFilm();
}

Frame Studio::frame() {
    if (!unshown_.empty())
        mailbox.send(
            [events = std::exchange(unshown_, {})](Session& session) { session.effects.player.play(events); });
    const Engine& engine = simulation_.engine();
    if (!device_ || device_->first != engine.kind())
        device_.emplace(engine.kind(), engine.device());
    const Extent extent = history_.timeline().extent();
    return {{simulation_, outlook.display},
            simulation_.plan(),
            engine.kind(),
            device_->second,
            simulation_.solverNotice(),
            stepSeconds_,
            extent,
            history_.bytes(),
            history_.undoName(),
            history_.redoName(),
            outlook.display.plots ? chronicle_.charts(extent.now, simulation_.state())
                                  : std::vector<chart::LineChart>(),
            recorder_ ? std::optional(recorder_->seconds()) : std::nullopt};
}

Totals Studio::totals() const {
    const Timeline& timeline = history_.timeline();
    return {totalSeconds_ / static_cast<double>(std::max<std::uint64_t>(steps_, 1)), timeline.cost(),
            timeline.extent().last - timeline.extent().first, history_.bytes()};
}

} // namespace manafield::app
