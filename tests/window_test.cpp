#include "tests/support/desktop.hpp"
#include "tests/support/panel_layout.hpp"

#include <fmt/format.h>

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using namespace panel;

class Window : public DesktopTest {};

TEST_F(Window, EachGizmoKeyPlacesItsGizmoAtTheCursor) {
    openPaused();
    act("mousemove 500 100 key equal mousemove 600 200 key minus mousemove 700 300 key 1 mousemove 800 400 key "
        "2 "
        "mousemove 900 500 key bracketright mousemove 1599 899 key bracketleft key 3 4 5 6 7");
    EXPECT_THAT(gizmosOnQuitting(),
                ElementsAre("emitter 500 100", "-emitter 600 200", "deleter 700 300", "attractor 800 400",
                            "eater 900 500", "-eater 1599 899", "repulsor 1599 899", "pusher 1599 899",
                            "drain 1599 899", "caster 1599 899", "probe 1599 899"));
}

TEST_F(Window, ShiftDeletesTheNearestOfThatKindAndPolarityWithinReach) {
    openPaused();
    for (const char* key : {"equal", "1", "2", "bracketleft"})
        act(fmt::format("mousemove 500 2 key {0} mousemove 510 2 key {0} mousemove 508 897 key shift+{0} "
                        "mousemove 516 2 key shift+{0}",
                        key));
    act("mousemove 500 2 key shift+minus key shift+bracketright");
    EXPECT_THAT(gizmosOnQuitting(),
                ElementsAre("emitter 500 2", "deleter 500 2", "attractor 500 2", "-eater 500 2"));
}

TEST_F(Window, AltOrCtrlDeletesAllOfThatKindAndPolarity) {
    openPaused();
    for (const char* at : {"500 100", "900 700"})
        act(fmt::format("mousemove {} key equal minus 1 2 bracketright bracketleft", at));
    act("mousemove 1200 300 key alt+equal ctrl+1 alt+2 ctrl+bracketleft alt+bracketright");
    EXPECT_THAT(gizmosOnQuitting(), ElementsAre("-emitter 500 100", "-emitter 900 700"));
}

TEST_F(Window, ClicksPlaceDraggingPaintsAndShiftErases) {
    openPaused("", {"--out", "end.csv"});
    act("mousemove 500 100 click 1 mousemove 600 200 click 3 mousemove 700 300 click 1 keydown shift click 1 "
        "keyup shift");
    act("mousemove 1000 600 mousedown 3 mousemove 1100 600 sleep 0.2 mouseup 3");
    const nlohmann::json state = quit();
    EXPECT_THAT(folder.read("end.csv"),
                testing::StartsWith("id,x,y,vx,vy,polarity\n0,500,100,0,0,1\n1,600,200,0,0,-1\n3,1000,600,"));
    EXPECT_EQ(state["positive"], 1);
    EXPECT_GT(state["negative"], 3);
    EXPECT_EQ(state["removed"].value("erased", 0), 1);
}

TEST_F(Window, KeysChangeTheLimitAndInertiaAndStep) {
    openPaused();
    act("key Up Up Up Down i period period period");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["limit"], 7000);
    EXPECT_EQ(state["rules"]["inertia"], true);
    EXPECT_EQ(state["step"], 3);
}

TEST_F(Window, SpacePlays) {
    openPaused();
    act("key space Up Down Up Down sleep 1"); // each repeated key takes a frame, however slow they are
    EXPECT_GT(quit()["step"], 0);
}

TEST_F(Window, ZoomPanAndHomeKeepPickingExact) {
    openPaused();
    act("mousemove 1000 300 click 4 click 4 key 1 mousemove 1250 300 key 1");
    act("mousedown 2 mousemove 1000 300 mouseup 2 key 2 key Home key equal");
    EXPECT_THAT(gizmosOnQuitting(),
                ElementsAre("deleter 1000 300", "deleter 1160 300", "attractor 1160 300", "emitter 1000 300"));
}

TEST_F(Window, ClicksOnThePanelAndOnHelpNeverReachTheWorld) {
    openPaused();
    click("200 50");
    act("click 3 click 4 key F1");
    click("800 450");
    act("key Escape Tab");
    click("800 450");
    click("200 50");
    act("key 1");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["particles"], 2);
    EXPECT_EQ(state["gizmos"].at(0)["x"], 200) << "the wheel over the panel must not zoom";
}

TEST_F(Window, KeysTypedIntoAFieldSetTheRuleAndNeverReachTheWorld) {
    openPaused();
    click(rangeBox);
    act("key i minus space BackSpace BackSpace BackSpace 1 2 period 5 Return");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["range"], 12.5);
    EXPECT_EQ(state["rules"]["inertia"], false);
    EXPECT_EQ(state["gizmos"].size(), 0);
    EXPECT_EQ(state["step"], 0);
}

TEST_F(Window, SlidersSlideAndResetAndRefuseNonsense) {
    openPaused("rules.range = 17");
    click(strengthSliderEnd);
    click(rangeBox);
    act("key 9 Return");
    click(rangeReset);
    click(rangeBox);
    act("key minus 3 Return");
    click(rangeBox);
    act("key 7 7 Escape");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["strength"], 6000);
    EXPECT_EQ(state["rules"]["range"], 17);
}

TEST_F(Window, ThePanelSwitchesEngineAndSolverWithTheParticlesKept) {
    openPaused("fill = [{shape = 'uniform', count = 300}]", {"--engine", "cpu"});
    for (const std::string& control :
         {stepButton, tab("Engine"), row(0, 138), row(1, 309), tab("World"), row(3, 285), stepButton})
        click(control);
    const nlohmann::json state = quit();
    EXPECT_EQ(state["engine"], "gpu");
    EXPECT_EQ(state["solver"], "mesh");
    EXPECT_EQ(state["particles"], 600);
    EXPECT_EQ(state["step"], 2);
}

TEST_F(Window, ThePanelOpensScenesRestartsClearsAndPlacesFromThePalette) {
    openPaused();
    click(sceneList);
    for (const std::string& control : {secondScene, stepButton, restartButton, clearButton, tool(4)})
        click(control);
    click("900 100");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 0);
    EXPECT_EQ(state["removed"].value("cleared", 0), 4000);
    EXPECT_EQ(state["particles"], 0);
    EXPECT_THAT(state["gizmos"].dump(), HasSubstr("deleter"));
}

TEST_F(Window, ResizingAndHidingNeverChangeTheWorld) {
    open({"ring", "--paused"});
    const std::string window = "search --name ring.-.manafield ";
    act(window + "windowsize 1 1 sleep 0.2 windowunmap sleep 0.2 windowmap windowsize 800 800 sleep 0.5");
    act("mousemove 600 400 key 1 key shift+1 key F11 sleep 0.3 key F11 sleep 0.3 mousemove 601 400 key 2");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["world"]["width"], 1600);
    EXPECT_EQ(state["particles"], 3000);
    EXPECT_EQ(state["gizmos"].size(), 1);
    EXPECT_EQ(state["gizmos"].at(0)["x"], 1202);
    EXPECT_EQ(state["gizmos"].at(0)["y"], 450);
}

TEST_F(Window, SigtermAndFramesCloseItInGoodOrder) {
    open({"--out", "end.csv", "--out", "end.png"});
    act("key F12");
    awaitFile(".png");
    program().signal(SIGTERM);
    EXPECT_EQ(program().wait().code, 0);
    EXPECT_TRUE(folder.has("end.csv") && folder.has("end.png"));
    EXPECT_EQ(Process(manafield({"--frames", "3", "--engine", "gpu", "--json"}), folder.path(), display())
                  .wait()
                  .json()["frames"],
              3);
}

TEST_F(Window, ShadersReloadAndABrokenOneKeepsTheLastGood) {
    folder.copyShaders();
    openPaused("fill = [{shape = 'points', points = [[100, 100], [130, 100]]}]",
               {"--shaders", "shaders", "--engine", "gpu", "--out", "end.csv"});
    folder.replace("shaders/compute/move.comp", "AT(bodies, slot).velocity = velocity",
                   "AT(bodies, slot).velocity = vec2(7)");
    awaitMessage("reloaded");
    folder.replace("shaders/compute/move.comp", "vec2(7)", "oops");
    awaitMessage("last good");
    act("key period");
    quit();
    EXPECT_THAT(folder.read("end.csv"), HasSubstr(",7,7,1"));
}

TEST_F(Window, AChoiceThatWouldTakeMinutesAStepPausesInstead) {
    open({"storm", "--engine", "reference"});
    act("sleep 0.3 key 1");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 0);
    EXPECT_THAT(state["gizmos"].dump(), HasSubstr("deleter"));
}

TEST_F(Window, AQuickStrokeErasesAlongItsWholePath) {
    openPaused("fill = [{shape = 'rect', count = 200, x = 1000, y = 450, width = 800, height = 20}]");
    act("mousemove 500 450 keydown shift mousedown 1 mousemove 1500 450 mouseup 1 keyup shift");
    EXPECT_EQ(quit()["particles"], 0);
}

TEST_F(Window, AnOldGlGetsAdvice) {
    Words command = manafield({});
    command.insert(command.begin(), "MESA_GL_VERSION_OVERRIDE=4.1");
    const Finished done = Process(command, folder.path(), display()).wait();
    EXPECT_EQ(done.code, 1);
    EXPECT_THAT(done.err, HasSubstr("needs OpenGL 4.3"));
}

} // namespace

} // namespace manafield::test
