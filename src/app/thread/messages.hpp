// All that passes between the window's thread and the simulation's.
#pragma once

#include "chart/line_chart.hpp"
#include "io/file_watch.hpp"
#include "io/film.hpp"
#include "io/inputs.hpp"
#include "lab/tuner.hpp"
#include "sim/history.hpp"
#include "view/render_snapshot.hpp"
#include "view/view_settings.hpp"

namespace manafield::app {

struct Apply {
    Command command;
    Gesture gesture;
};

struct Undo {};
struct Redo {};

/// Real seconds have passed, at this many simulated seconds each. What cannot be kept up with is dropped.
struct Advance {
    double seconds = 0;
    double pace = 0;
};

struct StepOnce {};
struct StepBack {};

struct Rewind {
    /// From the end of the timeline.
    Tick steps = 0;
};

struct SwitchEngine {
    EngineKind kind;
};

struct UseShaders {
    gl::ShaderSources shaders;
};

struct SetHistoryBytes {
    std::size_t bytes = 0;
};

struct Open {
    /// A built-in name or a path. An empty one gives a new scene.
    std::string name;
    std::vector<std::string> settings{};
    bool reloading = false;
};

struct Save {
    std::filesystem::path path;
    /// It replaces none of these, nor any input of the scene.
    Inputs inputs;
};

/// Reads a picture or a table.
struct ReadFill {
    Shape shape;
    std::filesystem::path path;
    bool dropped = false;
};

/// Starts this film, or stops the one that is being made.
struct ToggleFilm {
    std::filesystem::path path;
    FilmShape shape;
};

struct CompareWithReference {};

/// On a copy of the field, in the background. It cancels any earlier one.
struct Measure {
    std::uint64_t id = 0;
    TuningGoal goal;
    bool tuning = false;
};

struct CancelMeasure {};

/// To the simulation's thread. ViewSettings says what frames, films and saves should show.
using Message = std::variant<Apply, Undo, Redo, Advance, StepOnce, StepBack, Rewind, SwitchEngine, UseShaders,
                             SetHistoryBytes, ViewSettings, Open, Save, ReadFill, ToggleFilm,
                             CompareWithReference, Measure, CancelMeasure>;

/// The simulation at one moment, as the window shows it.
struct Frame {
    RenderSnapshot snapshot;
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

struct Update {
    /// The number of the last message that has been dealt with.
    std::uint64_t answered = 0;
    /// Empty if none could be made.
    std::optional<Frame> frame{};
};

struct Notice {
    std::string text;
    bool error = false;
};

struct StepFailed {};

struct Opened {
    Open request;
    std::shared_ptr<const Origin> origin;
    Overlays overlays;
};

struct Saved {
    std::filesystem::path path;
    std::shared_ptr<const Origin> origin;
    Overlays overlays;
    FileStamp stamp;
};

struct FillRead {
    Fill fill;
    bool dropped = false;
};

struct Compared {
    std::string words;
};

struct MeasureProgress {
    std::uint64_t id = 0;
    double share = 0;
};

struct Measured {
    Measure request;
    /// As it was when the copy was made.
    Scene scene;
    /// Or why there is none.
    std::variant<std::string, Refill, Tuning> result{};
};

/// To the window's thread.
using Reply = std::variant<Update, Notice, StepFailed, std::vector<Event>, Opened, Saved, FillRead, Compared,
                           MeasureProgress, Measured>;

} // namespace manafield::app
