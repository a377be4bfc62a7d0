#pragma once

#include "sim/timeline.hpp"

namespace manafield {

/// Something that the user does, and that one undo takes back.
struct Gesture {
    /// Such as "brush stroke".
    std::string name;
    /// Commands in a row that share a name and an id other than 0 are one gesture.
    std::uint64_t id = 0;

    bool operator==(const Gesture&) const = default;
};

/// Undo, redo and rewind for one simulation, within one memory budget.
class History {
public:
    History(Simulation& simulation, std::size_t budgetBytes);

    /// False if the state was too large for it to be undone. Changes nothing if it throws.
    bool apply(const Command& command, const Gesture& gesture);
    void step();
    /// A step or a command from there gives up what came after, which an undo brings back.
    void seek(Tick tick) { timeline_.seek(tick); }
    Tick leaveGpu() { return timeline_.leaveGpu(); }
    /// These do nothing if there is no name for them.
    void undo();
    void redo();
    /// Empty if there is nothing to undo, or to redo.
    std::string undoName() const;
    std::string redoName() const;

    void setBudget(std::size_t bytes);
    const Timeline& timeline() const { return timeline_; }
    std::size_t bytes() const { return changeBytes_ + timeline_.bytes(); }

private:
    struct Change {
        Gesture gesture;
        /// They take the gesture back, from the last to the first.
        std::vector<Command> inverses{};
        /// One of them restores a whole state, and so what follows in the gesture needs none.
        bool whole = false;
        /// It began from a state too large to keep.
        bool lost = false;
        std::size_t bytes = 0;
    };

    void perform(const Command& command, Change& change);
    /// While rewound, the change that going on from here would make.
    std::optional<Change> pendingRewind() const;
    void keep(std::optional<Change> change);
    void forgetRedos();
    void reverse(std::deque<Change>& from, std::deque<Change>& to);
    void keepBudget();

    Simulation& simulation_;
    std::size_t budget_;
    Timeline timeline_;
    std::deque<Change> undos_;
    std::deque<Change> redos_;
    std::size_t changeBytes_ = 0;
};

} // namespace manafield
