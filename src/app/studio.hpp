#pragma once

#include "app/autosave.hpp"
#include "app/chronicle.hpp"
#include "sim/history.hpp"
#include "view/recorder.hpp"

namespace manafield::app {

/// Called on the simulation's thread, with its GL context.
struct StepHooks {
    std::function<void(const Outlook&)> before;
    std::function<void(std::span<const Event>)> after;
    /// That context is about to be replaced.
    std::function<void()> forgetGl;
};

/// The simulation at one moment, as the window shows it.
struct Frame {
    Sight sight;
    Plan plan;
    EngineKind engine;
    std::string device;
    std::optional<std::string> solverNotice;
    /// A running mean.
    double stepSeconds;
    Extent extent;
    std::size_t historyBytes;
    std::string undoName;
    std::string redoName;
    std::vector<chart::LineChart> charts;
    /// While recording.
    std::optional<double> filmSeconds;
};

/// Over a whole visit to the window.
struct Totals {
    double meanStepSeconds = 0;
    /// What Timeline::cost() says.
    double rewindCost = 0;
    Tick rewindSteps = 0;
    std::size_t historyBytes = 0;
};

/// The simulation and all that follows it on its thread: history, plots, film and autosave.
class Studio {
public:
    Studio(Simulation& simulation, Mailbox& mailbox, std::size_t historyBytes, StepHooks hooks);

    void step();
    void apply(const Command& command, const Gesture& gesture);
    /// Another scene or save, whose autosave is a new file.
    void open(const Start& start, const std::string& gestureName);
    void seek(Tick tick);
    /// Undo if `back`, and otherwise redo.
    void reverse(bool back);
    void setHistoryBytes(std::size_t bytes) { history_.setBudget(bytes); }

    void startFilm(const std::filesystem::path& path, const FilmShape& shape);
    void stopFilm();
    bool filming() const { return recorder_.has_value(); }

    /// Goes on from the last good state without the GPU, lets go of all that lives in the GL context, and says
    /// so.
    void recover(std::string_view fault);

    /// Call often.
    void keepHouse() { autosave_.update(); }
    /// Finishes the film and the autosave.
    void close();

    Frame frame();
    Snapshot snapshot() const { return simulation_.snapshot().shownWith(outlook.display); }
    Totals totals() const;
    Simulation& simulation() { return simulation_; }
    const History& history() const { return history_; }

    Mailbox& mailbox;
    Outlook outlook;

private:
    void noteEdit();
    /// Passes them on to the film and the window.
    std::vector<Event> takeEvents();
    /// Before going on from the past: edits that this gives up keep their autosave.
    void keepEditsAhead();

    Simulation& simulation_;
    StepHooks hooks_;
    History history_;
    Chronicle chronicle_;
    Autosave autosave_;
    Tick lastEdit_ = 0;
    /// For the next frame.
    std::vector<Event> unshown_;
    std::optional<Recorder> recorder_;
    std::filesystem::path filmPath_;
    /// Naming the processor reads a file, so the name is kept for as long as the engine is.
    std::optional<std::pair<EngineKind, std::string>> device_;
    double stepSeconds_ = 0;
    double totalSeconds_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace manafield::app
