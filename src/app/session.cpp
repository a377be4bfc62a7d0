#include "app/session.hpp"

#include "core/errors.hpp"
#include "core/messages.hpp"

#include <fmt/format.h>

namespace manafield::app {

std::string speedLabel(int speed) {
    if (speed == fastestSpeed)
        return "fastest";
    return fmt::format("{}{}x", speed < 0 ? "1/" : "", 1 << std::abs(speed));
}

Session::Session(Window& shown, Runner& running, EngineChoice choice, Settings preferred, Effects loaded)
    : window(shown), runner(running), engine(std::move(choice)), settings(std::move(preferred)),
      effects(std::move(loaded)), display(running.news().frame->sight.state.scene.display),
      frame_(running.news().frame) {}

void Session::refresh() {
    const Runner::News news = runner.news();
    frame_ = news.frame;
    holdingInput_ = news.holdingInput;
    foreseen_.clear();
    if (!news.edits.empty() && !holdingInput_) {
        State& state = foreseen_.emplace_back(frame_->sight.state);
        try {
            for (const Edit& pending : news.edits)
                applyEdit(state, pending);
        } catch (const InputError&) { // the simulation's thread will refuse it too, and say why
            foreseen_.clear();
        }
    }
    for (const Mailbox::Letter& letter : runner.mailbox().take())
        letter(*this);
    files.followOrigin();
}

bool Session::edit(const Command& command, std::string gestureName) {
    if (const auto* change = std::get_if<Edit>(&command)) {
        State changed = state();
        try {
            applyEdit(changed, *change);
        } catch (const InputError& error) {
            complain(error.what());
            return false;
        }
        foreseen_.push_back(std::move(changed));
    }
    runner.post(command, gesture(std::move(gestureName)));
    return true;
}

void Session::setRule(std::string_view key, double value) {
    edit(SetRule{std::string(key), value}, std::string(key));
}

void Session::perform(const Action& wanted) {
    if (wanted.enabled(*this))
        wanted.act(*this);
}

const AnyGizmo* Session::player() const {
    const std::vector<AnyGizmo>& gizmos = scene().gizmos;
    const auto found =
        std::find_if(gizmos.begin(), gizmos.end(), [](const AnyGizmo& gizmo) { return gizmo->standing(); });
    return found == gizmos.end() ? nullptr : &*found;
}

void Session::select(std::optional<std::uint64_t> id) {
    selected_ = id;
    if (id)
        tab = Tab::gizmos;
}

void Session::complain(std::string text) {
    if (!notice || notice->text != text)
        printMessage(text);
    notice = {std::move(text), true};
}

std::string Session::withKey(std::string_view words, std::string_view actionName) const {
    const std::string key = settings.keys[actionName].label();
    return key.empty() ? std::string(words) : fmt::format("{} ({})", words, key);
}

} // namespace manafield::app
