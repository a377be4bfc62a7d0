#include "app/document/document.hpp"
#include "core/errors.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

template <class... Kinds, class Variant>
bool isOneOf(const Variant& variant) {
    return (std::holds_alternative<Kinds>(variant) || ...);
}

/// Whether it may change the gizmos, the fills or a file in a way that only the simulation's thread knows.
bool isUnforeseeable(const Message& message) {
    const auto* apply = std::get_if<Apply>(&message);
    return apply ? isOneOf<Restart, ChangeGrain, UseRuleset, AddFill>(apply->command)
                 : isOneOf<Undo, Redo, StepBack, Open, Save, ReadFill>(message);
}

} // namespace

Document::Document(SimulationThread& thread, StatusLine& status, bool paused)
    : thread_(thread), status_(status), paused_(paused) {
    receive();
}

std::list<Reply> Document::receive() {
    std::list<Reply> others;
    for (Reply& reply : thread_.takeReplies())
        if (auto* update = std::get_if<Update>(&reply))
            take(std::move(*update));
        else if (const auto* notice = std::get_if<Notice>(&reply))
            status_.show(*notice);
        else if (std::holds_alternative<StepFailed>(reply))
            setPaused(true);
        else
            others.push_back(std::move(reply));
    return others;
}

void Document::take(Update update) {
    answered_ = update.answered;
    std::erase_if(pendingEdits_, [&](const auto& pending) { return pending.first <= answered_; });
    if (!update.frame)
        return;
    if (frame_ && update.frame->snapshot.state.scene.origin != scene().origin)
        selected_.reset();
    frame_ = std::make_unique<Frame>(std::move(*update.frame));
    try {
        for (const auto& [number, pending] : pendingEdits_)
            applyEdit(frame_->snapshot.state, pending);
    } catch (const InputError&) { // the simulation's thread will refuse it too, and say why
        return;
    }
}

void Document::advance(double seconds) {
    shareView();
    if (!paused_)
        thread_.send(Advance{seconds, pace()});
}

void Document::shareView() {
    if (view() != sharedView_) // only other overlays need another frame
        thread_.send(view(), std::exchange(sharedView_, view()).overlays != view().overlays ? ++sent_ : 0);
}

bool Document::edit(const Command& command, const Gesture& gesture) {
    const auto* change = std::get_if<Edit>(&command);
    try {
        if (change)
            applyEdit(frame_->snapshot.state, *change);
    } catch (const InputError& error) {
        status_.complain(error.what());
        return false;
    }
    send(Apply{command, gesture});
    if (change)
        pendingEdits_.emplace_back(sent_, *change);
    if (const auto* resize = std::get_if<ResizeWorld>(&command)) {
        resized_ = sent_;
        askedWorld_ = resize->world;
    }
    return true;
}

void Document::send(Message message) {
    shareView();
    if (isOneOf<StepOnce, StepBack, Rewind>(message))
        setPaused(true);
    ++sent_;
    unforeseeable_ = isUnforeseeable(message) ? sent_ : unforeseeable_;
    thread_.send(std::move(message), sent_);
}

ViewSettings& Document::viewOf(const std::shared_ptr<const Origin>& origin) {
    return views_.try_emplace(origin, ViewSettings{scene().overlays}).first->second;
}

void Document::setPaused(bool paused) {
    if (paused && !paused_)
        thread_.send(Advance{});
    paused_ = paused;
}

std::string Document::speedLabel() const {
    return speed_ == fastestSpeed ? "fastest"
                                  : fmt::format("{}{}x", speed_ < 0 ? "1/" : "", 1 << std::abs(speed_));
}

} // namespace manafield::app
