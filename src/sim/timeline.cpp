#include "sim/timeline.hpp"

#include "platform/gl_error.hpp"

namespace manafield {

namespace {

constexpr std::size_t bytesPerGizmo = 256;

// Where snapshots fall follows the clock. What a seek arrives at does not depend on it.
constexpr double workPerSnapshot = 40; // so that snapshots take 2.5% of the time
constexpr double shortestChapter = 0.04;
constexpr double longestMergedChapter = 0.5;
constexpr double longestRecovery = 1;

} // namespace

std::size_t bytesOf(const State& state) {
    std::size_t bytes = sizeof(Snapshot) + state.census.total() * sizeof(Particle) +
                        state.scene.fills.size() * sizeof(Fill) + state.scene.walls.bytes() +
                        state.scene.terrain.bytes() + 3 * state.accounts.size() * sizeof(PolarityRow);
    for (const AnyGizmo& gizmo : state.scene.gizmos)
        bytes += bytesPerGizmo + gizmo.tiles().size() * sizeof(Tile);
    return bytes;
}

std::size_t bytesOf(const Command& command) {
    std::size_t bytes = sizeof(Command) + bytesPerGizmo;
    if (const auto* start = std::get_if<Start>(&command)) {
        const auto* restore = std::get_if<Restore>(start);
        bytes += restore ? bytesOf(restore->snapshot->state) : sceneOf(*start).gizmos.size() * bytesPerGizmo;
    } else if (const auto* edit = std::get_if<Edit>(&command)) {
        if (const auto* returned = std::get_if<ReturnGizmos>(edit))
            bytes += returned->gizmos.size() * bytesPerGizmo;
        if (const auto* walls = std::get_if<SetWalls>(edit))
            bytes += walls->tiles.size() * sizeof(Tile);
        if (const auto* set = std::get_if<SetFills>(edit))
            bytes += set->fills.size() * sizeof(Fill);
        if (const auto* painted = std::get_if<PaintTerrain>(edit))
            bytes += painted->tiles.size() * sizeof(painted->tiles.front());
        if (const auto* set = std::get_if<SetTerrain>(edit))
            bytes += set->terrain.bytes();
        if (const auto* set = std::get_if<SetRules>(edit))
            bytes += set->rules.polarities.size() * sizeof(PolarityRow);
    }
    return bytes;
}

Timeline::Timeline(Simulation& simulation, std::size_t largestState)
    : simulation_(simulation), largestState_(largestState) {
    beginChapter();
    recordingSeconds_ = 0;
}

std::optional<Command> Timeline::apply(const Command& command) {
    if (const auto* use = std::get_if<UseEngine>(&command);
        use && use->choice.kind == EngineKind::gpu && chapters_.empty())
        beginChapter(true);
    const Stopwatch stopwatch;
    std::optional<Command> inverse = simulation_.apply(command).inverse;
    dropFuture();
    if (!chapters_.empty()) {
        chapters_.back().commands.emplace_back(now_, command);
        chapters_.back().commandBytes += bytesOf(command);
    }
    try {
        record(stopwatch.seconds());
    } catch (const gl::Fault&) { // the caller takes the command for not done
        chapters_.back().commands.pop_back();
        chapters_.back().commandBytes -= bytesOf(command);
        throw;
    }
    return inverse;
}

void Timeline::step() {
    dropFuture();
    const Stopwatch stopwatch;
    simulation_.step();
    last_ = ++now_;
    stepSeconds_ += stopwatch.seconds();
    record(stopwatch.seconds());
    while (chapters_.size() > 1 && chapters_[1].tick + longest <= last_)
        chapters_.pop_front();
}

void Timeline::dropFuture() {
    if (!rewound())
        return;
    while (chapters_.back().tick > now_)
        chapters_.pop_back();
    Chapter& chapter = chapters_.back();
    for (; !chapter.commands.empty() && chapter.commands.back().first > now_; chapter.commands.pop_back())
        chapter.commandBytes -= bytesOf(chapter.commands.back().second);
    last_ = now_;
}

void Timeline::record(double seconds) {
    if (chapters_.empty() ||
        (chapters_.back().seconds += seconds) > std::max(workPerSnapshot * snapshotSeconds_, shortestChapter) ||
        fits() != rewindable_ || chapters_.back().commandBytes > largestState_)
        beginChapter();
}

void Timeline::beginChapter(bool evenIfTooLarge) {
    if (!fits() && !onGpu() && !evenIfTooLarge) {
        rewindable_ = false;
        return chapters_.clear();
    }
    const Stopwatch stopwatch;
    const bool sameEngine = !chapters_.empty() && *chapters_.back().engine == simulation_.choice();
    Chapter chapter{now_, std::make_shared<const Snapshot>(simulation_.snapshot()),
                    sameEngine ? chapters_.back().engine
                               : std::make_shared<const EngineChoice>(simulation_.choice()),
                    bytesOf(simulation_.state())};
    if (!std::exchange(rewindable_, fits()) || !fits())
        chapters_.clear();
    chapters_.push_back(std::move(chapter));
    snapshotSeconds_ = stopwatch.seconds();
    recordingSeconds_ += snapshotSeconds_;
}

Extent Timeline::extent() const {
    return {rewindable_ ? std::max(chapters_.front().tick, last_ - std::min(last_, longest)) : now_, now_,
            last_};
}

Tick Timeline::leaveGpu() {
    const auto toCpu = [](EngineChoice choice) {
        choice.kind = choice.kind == EngineKind::gpu ? EngineKind::cpu : choice.kind;
        return choice;
    };
    std::map<std::shared_ptr<const EngineChoice>, std::shared_ptr<const EngineChoice>> replaced;
    for (Chapter& chapter : chapters_) {
        std::shared_ptr<const EngineChoice>& engine = replaced[chapter.engine];
        chapter.engine = engine =
            engine ? engine : std::make_shared<const EngineChoice>(toCpu(*chapter.engine));
        for (auto& [tick, command] : chapter.commands)
            if (auto* use = std::get_if<UseEngine>(&command))
                use->choice = toCpu(use->choice);
    }
    if (!onGpu())
        return 0;

    const Tick shown = now_;
    Chapter& chapter = chapters_.back();
    simulation_.restoreOnCpu(*chapter.snapshot);
    now_ = chapter.tick;
    const Stopwatch stopwatch;
    const auto stepTo = [&](Tick tick) {
        for (; now_ < tick && stopwatch.seconds() < longestRecovery; ++now_)
            simulation_.step();
    };
    for (auto& [tick, command] : chapter.commands) {
        stepTo(tick);
        tick = now_;
        simulation_.apply(command);
    }
    stepTo(last_);
    const Tick lost = std::exchange(last_, now_) - now_;
    seek(shown);
    return lost;
}

void Timeline::seek(Tick tick) {
    tick = std::clamp(tick, extent().first, last_);
    if (tick == now_)
        return;
    if (!rewound() && (chapters_.back().tick < now_ || !chapters_.back().commands.empty()))
        beginChapter();
    if (!rewindable_)
        return;

    const Chapter& chapter = *std::prev(std::partition_point(
        chapters_.begin(), chapters_.end(), [&](const Chapter& each) { return each.tick <= tick; }));
    auto next = chapter.commands.begin();
    if (now_ >= chapter.tick && now_ < tick) {
        next =
            std::find_if(next, chapter.commands.end(), [&](const auto& entry) { return entry.first > now_; });
    } else {
        if (*chapter.engine != simulation_.choice())
            simulation_.apply(UseEngine{*chapter.engine});
        simulation_.apply(Restore{chapter.snapshot});
        now_ = chapter.tick;
    }
    for (;; ++now_) {
        for (; next != chapter.commands.end() && next->first == now_; ++next)
            simulation_.apply(next->second);
        if (now_ == tick)
            return;
        simulation_.step();
    }
}

std::size_t Timeline::bytes() const {
    std::size_t bytes = 0;
    for (const Chapter& chapter : chapters_)
        bytes += chapter.snapshotBytes + chapter.commandBytes;
    return bytes;
}

void Timeline::shrinkTo(std::size_t mostBytes) {
    while (!rewound() && chapters_.size() > 1 && bytes() > mostBytes) {
        const auto mergeable = std::adjacent_find(chapters_.begin(), chapters_.end() - 1, [](auto& a, auto& b) {
            return a.seconds + b.seconds < longestMergedChapter;
        });
        if (mergeable == chapters_.end() - 1) {
            chapters_.pop_front();
            continue;
        }
        Chapter& later = mergeable[1];
        std::move(later.commands.begin(), later.commands.end(), std::back_inserter(mergeable->commands));
        mergeable->commandBytes += later.commandBytes;
        mergeable->seconds += later.seconds;
        chapters_.erase(mergeable + 1);
    }
}

} // namespace manafield
