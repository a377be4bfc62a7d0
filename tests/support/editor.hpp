#pragma once

#include "app/input/controls.hpp"
#include "tests/support/process.hpp"
#include <gmock/gmock.h>

namespace manafield::test {

/// The window's document and input, with the simulation's thread but with no display. A pixel is a unit of the
/// default world, and the user's folders are in `folder`.
class EditorTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// Opens scene.toml with this text, paused.
    void open(std::string_view scene = "", const Words& settings = {}, EngineKind engine = EngineKind::cpu);
    /// Runs frames until the condition holds, and every message has been answered.
    void settle(const std::function<bool()>& condition = [] { return true; });
    /// Keys as the settings file names them, and "X,Y" to move the cursor, between spaces. "left" and "right"
    /// click, and a key or button that ends in "(" or ")" only goes down or up.
    void act(const std::string& words);
    /// Types a name into the open file dialog, and presses Enter.
    void answer(const std::string& name);
    /// Ends the simulation's thread.
    Snapshot close();

    app::Editor& editor() { return window_->editor; }
    const State& state() { return editor().document.state(); }
    std::string notice() { return editor().status.notice().text; }
    /// Each as its kind and position, such as "-emitter 600 200".
    Words gizmos();

    ScratchFolder folder;

private:
    struct Window {
        Window(const Start& start, EngineKind engine, const std::filesystem::path& effects)
            : simulation(start, {engine}), editor(thread, true, effects) {}

        Simulation simulation;
        Playback playback{simulation};
        app::SimulationThread thread{playback, 100'000'000};
        app::Editor editor;
        app::Controls controls{editor};
        Point cursor{700, 450};
    };

    std::unique_ptr<Window> window_;
};

} // namespace manafield::test
