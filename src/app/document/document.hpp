#pragma once

#include "app/document/status_line.hpp"
#include "app/thread/simulation_thread.hpp"

namespace manafield::app {

/// A speed is a power of two. The one past 8x is as fast as possible.
inline constexpr int slowestSpeed = -3;
inline constexpr int fastestSpeed = 4;

/// The running scene as the user sees it: the latest frame, with the edits that are still on their way to the
/// simulation. So a drag never waits for a slow step.
class Document {
public:
    Document(SimulationThread& thread, StatusLine& status, bool paused);

    /// Takes up the frames and notices that have arrived, and returns the other replies.
    std::list<Reply> receive();
    /// Tells the simulation that this much real time has passed, and how it is being looked at.
    void advance(double seconds);
    /// Whether an answer is due that cannot be foreseen. Input waits for it, and so acts on what the user sees.
    bool busy() const { return answered_ < unforeseeable_; }
    /// Whether every message has been answered.
    bool settled() const { return answered_ == sent_; }

    /// References into these last until the next edit() or receive().
    const Frame& frame() const { return *frame_; }
    const State& state() const { return frame_->snapshot.state; }
    const Scene& scene() const { return state().scene; }
    /// The world as it was last asked for. The scene's follows only when the particles have been stretched.
    const Torus& world() const {
        return resized_ > std::max(answered_, unforeseeable_) ? askedWorld_ : scene().world;
    }
    StatusLine& status() const { return status_; }

    /// Call for each press of a key or button. Commands of one name that come from one press are undone
    /// together.
    void beginGesture() { ++gestures_; }
    Gesture gesture(std::string name) const { return {std::move(name), gestures_}; }
    /// False, with a complaint, for an edit that is seen at once to be wrong.
    bool edit(const Command& command, const Gesture& gesture);
    bool edit(const Command& command, std::string gestureName) {
        return edit(command, gesture(std::move(gestureName)));
    }
    /// For all but commands.
    void send(Message message);

    /// Null if nothing is selected.
    const AnyGizmo* selection() const { return selected_ ? scene().find(*selected_) : nullptr; }
    void select(std::optional<std::uint64_t> id) { selected_ = id; }

    /// Each scene that is opened keeps its own, because an undo can bring it back.
    ViewSettings& view() { return viewOf(scene().origin); }
    ViewSettings& viewOf(const std::shared_ptr<const Origin>& origin);

    bool paused() const { return paused_; }
    void setPaused(bool paused);
    int speed() const { return speed_; }
    void setSpeed(int speed) { speed_ = std::clamp(speed, slowestSpeed, fastestSpeed); }
    /// Such as "1/2x".
    std::string speedLabel() const;
    /// Simulated seconds per real second.
    double pace() const { return speed_ == fastestSpeed ? largestValue : std::exp2(speed_); }

private:
    void take(Update update);
    void shareView();

    SimulationThread& thread_;
    StatusLine& status_;
    std::unique_ptr<Frame> frame_;
    /// Message numbers.
    std::uint64_t sent_ = 0;
    std::uint64_t answered_ = 0;
    std::uint64_t unforeseeable_ = 0;
    std::uint64_t resized_ = 0;
    Torus askedWorld_;
    std::vector<std::pair<std::uint64_t, Edit>> pendingEdits_;
    std::uint64_t gestures_ = 1;
    std::optional<std::uint64_t> selected_;
    std::map<std::shared_ptr<const Origin>, ViewSettings> views_;
    ViewSettings sharedView_;
    bool paused_;
    int speed_ = 0;
};

} // namespace manafield::app
