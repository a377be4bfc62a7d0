#pragma once

#include "sim/simulation.hpp"

#include <deque>

namespace manafield {

/// Steps taken since a timeline began. Unlike a scene's own step, it goes on counting across a restart or a
/// load.
using Tick = std::uint64_t;

struct Extent {
    Tick first = 0;
    Tick now = 0;
    Tick last = 0;
};

/// Roughly what keeping it costs.
std::size_t bytesOf(const State& state);
std::size_t bytesOf(const Command& command);

/// Records a run as snapshots and the commands between them, and so can return to any step exactly.
class Timeline {
public:
    /// Ten minutes at the default timestep.
    static constexpr Tick longest = 36'000;

    /// A state larger than `largestState` bytes cannot be rewound to.
    Timeline(Simulation& simulation, std::size_t largestState);

    /// These two drop whatever came after the present position. apply() returns the Outcome's inverse.
    std::optional<Command> apply(const Command& command);
    void step();
    /// To the state from which the step after that tick was taken, or the nearest that is left.
    void seek(Tick tick);
    /// After the GPU has failed: moves the whole run to the cpu engine, from the last snapshot. Every command
    /// since is applied again, but steps only for a second. Returns how many steps were given up.
    Tick leaveGpu();

    Extent extent() const;
    bool rewound() const { return now_ < last_; }
    /// While rewound, the state at the last tick.
    const std::shared_ptr<const Snapshot>& latest() const { return chapters_.back().snapshot; }
    const EngineChoice& latestEngine() const { return *chapters_.back().engine; }

    void setLargestState(std::size_t bytes) { largestState_ = bytes; }
    std::size_t bytes() const;
    /// Thins out old snapshots while replaying stays quick, and then forgets the oldest.
    void shrinkTo(std::size_t mostBytes);
    /// The time spent on snapshots, as a share of that spent on steps.
    double cost() const { return stepSeconds_ > 0 ? recordingSeconds_ / stepSeconds_ : 0; }

private:
    struct Chapter {
        Tick tick;
        std::shared_ptr<const Snapshot> snapshot;
        std::shared_ptr<const EngineChoice> engine;
        std::size_t snapshotBytes;
        std::vector<std::pair<Tick, Command>> commands{};
        std::size_t commandBytes = 0;
        /// What replaying all of it takes.
        double seconds = 0;
    };

    void dropFuture();
    void record(double seconds);
    bool fits() const { return bytesOf(simulation_.state()) <= largestState_; }
    bool onGpu() const { return simulation_.choice().kind == EngineKind::gpu; }
    void beginChapter(bool evenIfTooLarge = false);

    Simulation& simulation_;
    std::size_t largestState_;
    std::deque<Chapter> chapters_;
    /// If not, there is at most one chapter, which only leaveGpu() uses.
    bool rewindable_ = true;
    Tick now_ = 0;
    Tick last_ = 0;
    double snapshotSeconds_ = 0;
    double recordingSeconds_ = 0;
    double stepSeconds_ = 0;
};

} // namespace manafield
