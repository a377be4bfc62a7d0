#pragma once

#include "app/thread/autosave.hpp"
#include "app/thread/background_jobs.hpp"
#include "app/thread/plot_history.hpp"
#include "playback/playback.hpp"

namespace manafield::app {

/// Over a whole visit to the window.
struct RewindTotals {
    Tick steps = 0;
    std::size_t bytes = 0;
    /// As Timeline::cost().
    double cost = 0;
};

/// Does the work of the simulation's thread, and owns all that follows the simulation: history, plots and
/// autosave.
class SimulationWorker {
public:
    SimulationWorker(Playback& playback, Replies& replies, std::size_t historyBytes);

    void handle(const Message& message) {
        std::visit([this](const auto& kind) { this->on(kind); }, message);
    }
    bool stepIsDue() const { return playback_.stepsDue() > 0; }
    void step();
    Frame frame();

    /// Call often.
    void autosave() { autosave_.update(); }
    /// Goes on from the last good state without the GPU, lets go of all that lives in the GL context, and says
    /// so.
    void recover(std::string_view fault);
    /// Finishes the film and the autosave.
    void close();
    RewindTotals totals() const;

private:
    void on(const Apply& message);
    void on(const Undo& /*message*/) { reverse(true); }
    void on(const Redo& /*message*/) { reverse(false); }
    void on(const Advance& message);
    void on(const StepOnce& message);
    void on(const StepBack& /*message*/) { seek(std::max<Tick>(extent().now, 1) - 1); }
    void on(const Rewind& message) { seek(extent().last - std::min(extent().last, message.steps)); }
    void on(const SwitchEngine& message);
    void on(const UseShaders& message);
    void on(const SetHistoryBytes& message) { history_.setBudget(message.bytes); }
    void on(const ViewSettings& view) { view_ = view; }
    void on(const Open& message);
    void on(const Save& message);
    void on(const ReadFill& message);
    void on(const ToggleFilm& message);
    void on(const CompareWithReference& /*message*/) { background_.compare(simulation_); }
    void on(const Measure& message) { background_.measure(message, simulation_); }
    void on(const CancelMeasure& /*message*/) { background_.cancelMeasure(); }

    Extent extent() const { return history_.timeline().extent(); }
    void seek(Tick tick);
    /// Undo if `back`, and otherwise redo.
    void reverse(bool back);
    void stopFilm();
    void noteEdit();
    void show(const std::vector<Event>& events);
    /// Before going on from the past: edits that this gives up keep their autosave.
    void keepEditsAhead();

    Playback& playback_;
    Simulation& simulation_ = playback_.simulation();
    Replies& replies_;
    ViewSettings view_{simulation_.state().scene.overlays};
    History history_;
    PlotHistory plots_;
    Autosave autosave_;
    Tick lastEdit_ = 0;
    /// For the next frame.
    std::vector<Event> unshown_;
    /// The film that the user has started here.
    std::optional<std::filesystem::path> film_;
    /// Naming the processor reads a file, so the name is kept for as long as the engine is.
    std::optional<std::pair<EngineKind, std::string>> device_;
    BackgroundJobs background_{replies_};
};

} // namespace manafield::app
