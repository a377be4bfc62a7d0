#include "tests/support/editor.hpp"
#include "io/catalogue.hpp"
#include "platform/window/glfw.hpp"
#include <fmt/format.h>
#include <sstream>

namespace manafield::test {

void EditorTest::SetUp() {
    setenv("XDG_CONFIG_HOME", (folder.path() / "config").c_str(), 1);
    setenv("XDG_STATE_HOME", (folder.path() / "state").c_str(), 1);
}

void EditorTest::TearDown() {
    window_.reset();
}

void EditorTest::open(std::string_view scene, const Words& settings, EngineKind engine) {
    window_.reset();
    folder.write("scene.toml", scene);
    window_ = std::make_unique<Window>(openStart(folder.path() / "scene.toml", settings), engine,
                                       folder.path() / "effects.toml");
}

void EditorTest::settle(const std::function<bool()>& condition) {
    constexpr double frame = 1.0 / 60;
    window_->controls.update(frame, false); // once, because a held brush sends more in every frame
    await("the editor to settle", [&] {
        editor().receive();
        editor().document.advance(frame);
        editor().files.watch();
        return editor().document.settled() && condition();
    });
}

void EditorTest::act(const std::string& words) {
    std::istringstream stream(words);
    for (std::string word; stream >> word; settle()) {
        Point& cursor = window_->cursor;
        if (char comma = 0; word.size() > 2 && word.find(',') != std::string::npos) {
            std::istringstream(word) >> cursor.x >> comma >> cursor.y;
            window_->controls.handle({.kind = Input::Kind::motion, .cursor = cursor}, false, false);
            continue;
        }
        const char half = word.ends_with('(') || word.ends_with(')') ? word.back() : ' ';
        const app::Chord chord = app::Chord::parse(word.substr(0, word.size() - (half == ' ' ? 0 : 1)));
        const bool button = chord.key == GLFW_KEY_LEFT || chord.key == GLFW_KEY_RIGHT;
        const int code = !button                      ? chord.key
                         : chord.key == GLFW_KEY_LEFT ? GLFW_MOUSE_BUTTON_LEFT
                                                      : GLFW_MOUSE_BUTTON_RIGHT;
        for (const int action : {GLFW_PRESS, GLFW_RELEASE})
            if (half != (action == GLFW_PRESS ? ')' : '('))
                window_->controls.handle(
                    {button ? Input::Kind::button : Input::Kind::key, code, action, chord.modifiers, 0, cursor},
                    false, false);
    }
}

void EditorTest::answer(const std::string& name) {
    ASSERT_TRUE(editor().files.chooser());
    editor().files.chooser()->name = name;
    editor().files.submit();
    settle();
}

Snapshot EditorTest::close() {
    window_->thread.stop();
    return window_->simulation.snapshot();
}

Words EditorTest::gizmos() {
    Words all;
    for (const AnyGizmo& gizmo : state().scene.gizmos)
        all.push_back(fmt::format("{}{} {:.0f} {:.0f}", gizmo->polarity == "negative" ? "-" : "",
                                  gizmo.kind().name, gizmo->x, gizmo->y));
    return all;
}

} // namespace manafield::test
