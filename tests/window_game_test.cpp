#include "tests/support/desktop.hpp"

namespace manafield::test {

namespace {

class WindowGame : public DesktopTest {};

TEST_F(WindowGame, WallsArePaintedAndErasedAlongAStrokeWhichIsOneUndo) {
    openPaused();
    click({"walls"});
    act("mousemove 610 310 mousedown 1 mousemove 700 310 sleep 0.1 mousemove 990 310 mouseup 1");
    act("mousemove 710 310 click 3 mousemove 610 510 mousedown 1 mousemove 700 600 sleep 0.1 mousemove 990 510 "
        "mouseup 1 key ctrl+z");
    await("the wall", [&] { return colourAt(810, 310)[2] > 50; });
    const nlohmann::json state = quit();
    EXPECT_EQ(state["wall_tiles"], 19);
    EXPECT_EQ(state["particles"], 0);
}

TEST_F(WindowGame, ASnakeIsSteeredShootsDiesAndPlaysAgain) {
    const auto play = [&] {
        openPaused("wall = [{x = 790, y = 390, width = 20, height = 20}]\n"
                   "gizmo = [{kind = 'snake', x = 810, y = 450, player = true, pace = 60}, {kind = 'food', x = "
                   "830, y = 450, delay = 9}]");
        act("key d period w period e a period period w period");
    };
    play();
    nlohmann::json snake = quit()["gizmos"][0];
    EXPECT_EQ(snake["tiles"], nlohmann::json::parse("[[39, 20], [39, 21], [40, 21], [41, 21], [41, 22]]"));
    EXPECT_EQ(snake["score"], 10);
    EXPECT_EQ(snake["shots_used"], 1);

    play();
    act("key period");
    click({"Play again (F5)"});
    const nlohmann::json again = quit();
    EXPECT_EQ(again["step"], 0);
    EXPECT_EQ(again["gizmos"][0]["alive"], true);
}

TEST_F(WindowGame, EffectsReloadMarkEventsArePreviewedAndCanBeTurnedOff) {
    const auto write = [&](const std::string& colour) {
        folder.write("my.toml",
                     "events.placed = 'a'\n[effect.a]\nshape = 'square'\nsize = 200\nblend = 'normal'\n"
                     "animate.duration = 60\ncolour = '" +
                         colour + "'");
    };
    write("#ff0000");
    openPaused("", {"--effects", "my.toml"});
    act("mousemove 1300 700 key 2");
    await("the event's effect", [&] { return colourAt(1250, 650)[0] == 255; });
    write("#00ff00");
    await("the reload", [&] { return colourAt(1250, 650)[0] < 50; });
    write("green");
    awaitState("notice", "Keeping the last good effects");
    click({"View", "a"});
    await("the preview", [&] { return colourAt(975, 450)[1] == 255; });
    click({"shown"});
    await("no effects", [&] { return colourAt(975, 450)[1] < 50; });
    quit();
    EXPECT_EQ(folder.read("config/manafield/settings.toml"), "effects = false\n");
}

} // namespace

} // namespace manafield::test
