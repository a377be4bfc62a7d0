// The window on other people's machines: their keyboards, screens and settings.
#include "app/input/keymap.hpp"
#include "platform/window/glfw.hpp"
#include "tests/support/desktop.hpp"
#include "tests/support/x11.hpp"

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class WindowMachine : public DesktopTest {
protected:
    void writeSettings(const std::string& text) {
        std::filesystem::create_directories((folder.path() / settings).parent_path());
        folder.write(settings, text);
    }

    /// What the help shows for each name under a keyboard layout.
    Words labelsUnder(const std::string& layout, const Words& names) {
        EXPECT_EQ(Process({"setxkbmap", layout}, folder.path(), display()).wait().code, 0);
        setenv("DISPLAY", display().c_str(), 1);
        EXPECT_TRUE(glfwInit());
        Words labels;
        for (const std::string& name : names)
            labels.push_back(app::Keymap()[name].label());
        glfwTerminate();
        unsetenv("DISPLAY");
        return labels;
    }

    const std::string settings = "config/manafield/settings.toml";
};

TEST_F(WindowMachine, KeysGoByPositionAndShortcutsByLetterOnAzertyAndGerman) {
    const Words names{"deleter",        "negative_emitter", "positive_emitter",
                      "positive_eater", "negative_eater",   "undo"};
    for (const auto& [layout, labels] :
         {std::pair<std::string, Words>{"fr", {"&", ")", "=", "$", "^", "Ctrl+Z"}},
          {"de", {"1", "ß", "´", "+", "ü", "Ctrl+Z"}}}) {
        act("key Shift_L"); // the first fake key would otherwise bring the old layout back
        EXPECT_EQ(labelsUnder(layout, names), labels);
        openPaused();
        act("mousemove 900 300 key 10 20 34 11 ctrl+z"); // X's codes for the keys at 1, -, [ and 2
        EXPECT_THAT(gizmosOnQuitting(), ElementsAre("deleter 900 300", "-emitter 900 300", "-eater 900 300"));
    }
}

TEST_F(WindowMachine, AKeyIsReboundInTheHelpAndKept) {
    openPaused();
    act("key F1");
    click({"deleter key"});
    act("key 2 Escape");
    quit();
    EXPECT_EQ(folder.read(settings), "\n[keys]\nattractor = \"none\"\ndeleter = \"2\"\n");
    openPaused();
    act("mousemove 900 300 key 1 2");
    EXPECT_THAT(gizmosOnQuitting(), ElementsAre("deleter 900 300"));
}

TEST_F(WindowMachine, SettingsAreReadAsPeopleTypeThem) {
    writeSettings("\xef\xbb\xbf"
                  "Brush_Size = \"12\"\r\n\r\n[KEYS]\r\nProbe = 'K'\r\ninertia = \"Shift + Ctrl + J\"\r\n");
    openPaused();
    act("key k ctrl+shift+j");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["gizmos"].size(), 1);
    EXPECT_EQ(state["rules"]["inertia"], true);
    EXPECT_EQ(program().err(), "");
}

TEST_F(WindowMachine, ABrokenSettingsFileIsReportedAndKeptAside) {
    for (const std::string broken :
         {"scale = 1e9", "[keys]\nquit = 'hyper+q'", "[keys]\npause = 'x'\nstep = 'x'", "\x01\xff[["}) {
        writeSettings(broken);
        openPaused();
        click({"brush_size"});
        enter("9");
        quit();
        EXPECT_THAT(program().err(), HasSubstr("Using the default settings"));
        EXPECT_EQ(folder.read(settings + ".broken"), broken);
        EXPECT_EQ(folder.read(settings), "brush_size = 9\n");
    }
}

TEST_F(WindowMachine, OnHiDpiThePanelAndTheReachOfAClickDoubleAndPickingStaysExact) {
    X11(display()).setDotsPerInch(192);
    openPaused("gizmo = [{kind = 'probe', x = 1000, y = 300}]");
    EXPECT_EQ(state()["controls"]["Play"][0], 2 * 12) << "the panel's padding";
    click({"Step"});
    act("mousemove 1025 300 mousedown 1 mousemove 1125 401 mouseup 1 mousemove 1301 703 key 1");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 1);
    EXPECT_EQ(state["gizmos"].at(0)["x"], 1100);
    EXPECT_EQ(state["gizmos"].at(1)["y"], 703);
}

TEST_F(WindowMachine, AMinimisedWindowGoesOnAndLeavesNothingThatStopsTheNextLaunch) {
    open({"ring"});
    X11(display()).markMinimised(true);
    act("key i F12 sleep 0.2");
    EXPECT_EQ(quit()["rules"]["inertia"], true);
    openPaused();
    act("mousemove 900 300 key 1");
    EXPECT_THAT(gizmosOnQuitting(), ElementsAre("deleter 900 300"));
}

class WindowSmallScreen : public DesktopTest {
    std::string screen() const override { return "800x600x24"; }
};

TEST_F(WindowSmallScreen, TheLastRuleIsReachedByScrollingAndTheWorldByClicking) {
    openPaused();
    act("mousemove " + whereIs("Rules") + " click --repeat 6 --delay 1 5");
    click({"regrowth"});
    enter("20");
    act("mousemove 600 300 key 1");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["regrowth"], 20);
    EXPECT_EQ(state["gizmos"].at(0)["x"], 1200);
    EXPECT_EQ(state["gizmos"].at(0)["y"], 450);
}

} // namespace

} // namespace manafield::test
