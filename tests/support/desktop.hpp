#pragma once

#include "tests/support/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <optional>

namespace manafield::test {

/// Drives the real window on a 1600 x 900 virtual display, where a pixel is a unit of the default world.
class DesktopTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// Opens the window with --json, and waits until it shows.
    void open(Words arguments);
    /// Opens a scene with this text, paused.
    void openPaused(std::string_view scene = "", const Words& more = {});
    /// Words for xdotool, split at spaces.
    void act(const std::string& words);
    /// Quits with Ctrl+Q, after everything typed so far, and returns the state.
    nlohmann::json quit();

    /// Each gizmo as its kind and position, such as "-emitter 600 200".
    std::vector<std::string> gizmosOnQuitting();
    /// What --inspect says, once all input so far has taken effect.
    nlohmann::json state();
    /// Until this key of it has this text in it.
    void awaitState(const std::string& key, const std::string& part);
    /// As "x y" for xdotool, at a share of the control's width.
    std::string whereIs(const std::string& control, double share = 0.5);
    /// The controls of these names, in turn.
    void click(const Words& controls);
    void click(int x, int y) { act(fmt::format("mousemove {} {} click 1", x, y)); }
    /// Types the text and presses Enter.
    void enter(const std::string& text);
    /// A file in the folder, once there is one with this extension.
    std::string awaitFile(const std::string& extension, const std::string& inside = "");
    /// Of one pixel of the screen.
    std::array<int, 3> colourAt(int x, int y);

    virtual std::string screen() const { return "1600x900x24"; }
    virtual Words command(const Words& arguments) const { return manafield(arguments); }
    const std::string& display() const { return display_; }
    Process& program() { return program_.value(); }

    ScratchFolder folder;

private:
    nlohmann::json inspection() const;

    std::optional<Process> server_;
    std::optional<Process> program_;
    std::string display_;
    int probes_ = 0;
};

} // namespace manafield::test
