#include "tests/support/desktop.hpp"

#include <regex>

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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
    click({"Rules"});
    act("click 3 click 4 key F1");
    click(800, 450);
    act("key Escape Tab");
    click(800, 450);
    click(200, 50);
    act("key 1");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["particles"], 2);
    EXPECT_EQ(state["gizmos"].at(0)["x"], 200) << "the wheel over the panel must not zoom";
}

TEST_F(Window, KeysTypedIntoAFieldSetTheRuleAndNeverReachTheWorld) {
    openPaused();
    click({"range"});
    act("key i minus space BackSpace BackSpace BackSpace 1 2 period 5 Return");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["range"], 12.5);
    EXPECT_EQ(state["rules"]["inertia"], false);
    EXPECT_EQ(state["gizmos"].size(), 0);
    EXPECT_EQ(state["step"], 0);
}

TEST_F(Window, SlidersSlideAndResetAndRefuseNonsense) {
    openPaused("rules.range = 17");
    act("mousemove " + whereIs("strength slider", 1) + " click 1");
    click({"range"});
    act("key 9 Return");
    click({"range reset"});
    click({"range"});
    act("key minus 3 Return");
    click({"range"});
    act("key 7 7 Escape");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["strength"], 6000);
    EXPECT_EQ(state["rules"]["range"], 17);
}

TEST_F(Window, ThePanelSwitchesEngineAndSolverWithTheParticlesKept) {
    openPaused("fill = [{shape = 'uniform', count = 300}]", {"--engine", "cpu"});
    click({"Step", "Engine", "gpu", "mesh", "World", "Finer", "Step"});
    const nlohmann::json state = quit();
    EXPECT_EQ(state["engine"], "gpu");
    EXPECT_EQ(state["solver"], "mesh");
    EXPECT_EQ(state["particles"], 600);
    EXPECT_EQ(state["step"], 2);
}

TEST_F(Window, ThePanelOpensScenesRestartsClearsAndPlacesFromThePalette) {
    openPaused();
    click({"scene", "annihilation", "Step", "Restart", "Clear", "deleter"});
    click(900, 100);
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 0);
    EXPECT_EQ(state["removed"].value("cleared", 0), 4000);
    EXPECT_EQ(state["particles"], 0);
    EXPECT_THAT(state["gizmos"].dump(), HasSubstr("deleter"));
}

TEST_F(Window, AClickThatFollowsAnotherAtOnceReachesWhatTheFirstOpened) {
    openPaused("fill = [{shape = 'uniform', count = 10}]");
    click({"World"});
    const std::string finer = whereIs("Finer");
    const std::string both = fmt::format("mousemove {} click 1 mousemove {} click 1 mousemove {} click 1 ",
                                         whereIs("Engine"), whereIs("World"), finer);
    act(fmt::format("{0}{0}{0}", std::regex_replace(both, std::regex("click"), "click --delay 0")));
    EXPECT_EQ(quit()["particles"], 80);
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
    awaitState("notice", "reloaded");
    folder.replace("shaders/compute/move.comp", "vec2(7)", "oops");
    awaitState("notice", "last good");
    act("key period");
    quit();
    EXPECT_THAT(folder.read("end.csv"), HasSubstr(",7,7,1"));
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
