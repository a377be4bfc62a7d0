#include "sim/history.hpp"

namespace manafield {

namespace {

/// The budget has to hold a state to undo to, and two for the timeline.
constexpr std::size_t statesPerBudget = 4;

} // namespace

History::History(Simulation& simulation, std::size_t budgetBytes)
    : simulation_(simulation), budget_(budgetBytes), timeline_(simulation, budgetBytes / statesPerBudget) {}

void History::perform(const Command& command, Change& change) {
    const bool invertible = std::holds_alternative<Edit>(command) || std::holds_alternative<UseEngine>(command);
    const bool fits = bytesOf(simulation_.state()) <= budget_ / statesPerBudget;
    std::optional<Command> inverse;
    if (!invertible && !change.whole && fits)
        inverse = Restore{std::make_shared<const Snapshot>(simulation_.snapshot())};
    if (std::optional<Command> exact = timeline_.apply(command))
        inverse = std::move(exact);
    if (change.whole)
        return;
    change.whole = !invertible;
    change.lost = !inverse;
    if (inverse) {
        change.bytes += bytesOf(*inverse);
        changeBytes_ += bytesOf(*inverse);
        change.inverses.push_back(std::move(*inverse));
    }
}

bool History::apply(const Command& command, const Gesture& gesture) {
    std::optional<Change> rewind = pendingRewind();
    if (std::holds_alternative<Steer>(command)) {
        timeline_.apply(command);
        if (rewind)
            forgetRedos();
        keep(std::move(rewind));
        return true;
    }
    if (!rewind && gesture.id != 0 && redos_.empty() && !undos_.empty() && undos_.back().gesture == gesture) {
        perform(command, undos_.back());
    } else {
        Change change{gesture};
        perform(command, change);
        keep(std::move(rewind));
        undos_.push_back(std::move(change));
    }
    const bool lost = undos_.back().lost;
    // Earlier undos name gizmos by id, and still hold if only particles changed.
    if (lost && undos_.back().inverses.empty() && !std::holds_alternative<Start>(command) &&
        !std::holds_alternative<Restart>(command) && !std::holds_alternative<ChangeGrain>(command) &&
        !std::holds_alternative<ResizeWorld>(command) && !std::holds_alternative<UseRuleset>(command))
        undos_.pop_back();
    forgetRedos();
    keepBudget();
    return !lost;
}

void History::step() {
    if (timeline_.rewound()) {
        keep(pendingRewind());
        forgetRedos();
    }
    timeline_.step();
    keepBudget();
}

std::optional<History::Change> History::pendingRewind() const {
    if (!timeline_.rewound())
        return std::nullopt;
    Change change;
    change.gesture.name = "rewind";
    change.inverses.emplace_back(Restore{timeline_.latest()});
    if (timeline_.latestEngine() != simulation_.choice())
        change.inverses.emplace_back(UseEngine{timeline_.latestEngine()});
    change.bytes = bytesOf(timeline_.latest()->state);
    return change;
}

void History::keep(std::optional<Change> change) {
    if (change)
        changeBytes_ += undos_.emplace_back(std::move(*change)).bytes;
}

void History::forgetRedos() {
    for (; !redos_.empty(); redos_.pop_back())
        changeBytes_ -= redos_.back().bytes;
}

void History::undo() {
    if (timeline_.rewound())
        timeline_.seek(timeline_.extent().last);
    else if (!undoName().empty())
        reverse(undos_, redos_);
}

void History::redo() {
    if (!redoName().empty())
        reverse(redos_, undos_);
}

void History::reverse(std::deque<Change>& from, std::deque<Change>& to) {
    Change reversal;
    reversal.gesture.name = from.back().gesture.name;
    std::for_each(from.back().inverses.rbegin(), from.back().inverses.rend(),
                  [&](const Command& command) { perform(command, reversal); });
    changeBytes_ -= from.back().bytes;
    from.pop_back();
    to.push_back(std::move(reversal));
    keepBudget();
}

std::string History::undoName() const {
    if (timeline_.rewound())
        return "rewind";
    return undos_.empty() || undos_.back().lost ? "" : undos_.back().gesture.name;
}

std::string History::redoName() const {
    return timeline_.rewound() || redos_.empty() || redos_.back().lost ? "" : redos_.back().gesture.name;
}

void History::setBudget(std::size_t bytes) {
    budget_ = bytes;
    timeline_.setLargestState(bytes / statesPerBudget);
    keepBudget();
}

void History::keepBudget() {
    // The latest undo is the last to go.
    while (changeBytes_ > budget_ / 2 && undos_.size() + redos_.size() > 1) {
        std::deque<Change>& stack = undos_.size() > redos_.size() ? undos_ : redos_;
        changeBytes_ -= stack.front().bytes;
        stack.pop_front();
    }
    timeline_.shrinkTo(budget_ - std::min(budget_, changeBytes_));
}

} // namespace manafield
