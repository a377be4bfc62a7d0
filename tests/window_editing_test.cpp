#include "tests/support/desktop.hpp"

namespace manafield::test {

namespace {

class WindowEditing : public DesktopTest {
protected:
    /// Of a run with no window.
    nlohmann::json hashAfter(const std::string& steps, const std::string& scene = "scene.toml") {
        return Process(manafield({"run", scene, "--engine", "cpu", "--steps", steps, "--json"}), folder.path())
            .wait()
            .json()["hash"];
    }

    const std::string flowing = "fill = [{shape = 'ring', count = 300}]";
    const Words onCpu{"--engine", "cpu"};
};

TEST_F(WindowEditing, HoveringShowsACardAndAPusherIsAimedWhileItsKeyIsHeld) {
    openPaused();
    act("mousemove 900 700 keydown 4 mousemove 900 600 keyup 4 key 2 key ctrl+z mousemove 900 700");
    await("the card", [&] { return colourAt(1050, 720)[2] > 30; });
    const nlohmann::json state = quit();
    ASSERT_EQ(state["gizmos"].size(), 1);
    EXPECT_EQ(state["gizmos"][0]["angle"], -90);
}

TEST_F(WindowEditing, TheListAndInspectorRenameAndChangeAGizmoAndDefaultsShapeNewOnes) {
    openPaused("gizmo = [{kind = 'deleter', x = 900, y = 300}]");
    click({"Gizmos", "deleter 0", "name"});
    enter("%s##hole");
    click({"radius"});
    enter("55");
    click({"deleter", "radius"});
    enter("77");
    click(1200, 600);
    const nlohmann::json gizmos = quit()["gizmos"];
    EXPECT_EQ(gizmos.at(0)["name"], "%s##hole");
    EXPECT_EQ(gizmos.at(0)["radius"], 55);
    EXPECT_EQ(gizmos.at(1)["radius"], 77);
}

TEST_F(WindowEditing, TheMouseAloneErasesWithASizedBrushDeletesHidesAndQuits) {
    openPaused("fill = [{shape = 'disc', count = 99, x = 900, y = 500, radius = 300}]\n"
               "gizmo = [{kind = 'probe', x = 1500, y = 100}]");
    click({"eraser"});
    act("mousemove " + whereIs("brush_size slider", 1) + " click 1");
    click(900, 500);
    click({"brush"});
    click(1500, 100);
    click({"Edit menu", "Delete the gizmo", "View menu", "Panel"});
    click(100, 100);
    click({"Show the panel", "File menu", "Quit"});
    const nlohmann::json state = program().wait().json();
    EXPECT_EQ(state["removed"].value("erased", 0), 99);
    EXPECT_EQ(state["particles"], 1);
    EXPECT_EQ(state["gizmos"].size(), 0);
}

TEST_F(WindowEditing, TheBrushPaintsAtItsFlow) {
    openPaused();
    click({"brush_flow"});
    enter("30");
    act("mousemove 600 500 mousedown 1 mousemove 900 500 mouseup 1");
    EXPECT_GT(quit()["particles"], 600);
}

TEST_F(WindowEditing, ASliderDragAndAStrokeAreEachOneUndo) {
    openPaused(flowing, onCpu);
    const auto along = [&](double share) { return whereIs("strength slider", share); };
    act(fmt::format(
        "key period mousemove {} mousedown 1 sleep 0.1 mousemove {} sleep 0.1 mousemove {} mouseup 1",
        along(0.3), along(0.5), along(1)));
    act("key period mousemove 600 500 mousedown 3 mousemove 700 500 sleep 0.2 mousemove 800 500 mouseup 3 key "
        "period");
    click({"Clear"});
    act("key ctrl+z ctrl+z ctrl+z ctrl+shift+z");
    click({"Undo"});
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["strength"], 60);
    EXPECT_EQ(state["particles"], 300);
    EXPECT_EQ(state["step"], 2) << "the stroke's undo goes back in time, and the rule's does not";
}

TEST_F(WindowEditing, TheTimelineScrubsBackExactlyAndPlaysOnFromThere) {
    openPaused(flowing, onCpu);
    act("key period period period 1 period period");
    act("mousemove " + whereIs("time slider", 0) + " click 1");
    act("key period period period");
    click({"One step back"});
    act("key i i period period");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["hash"], hashAfter("4"));
    EXPECT_EQ(state["rewind"]["steps"], 4);
}

TEST_F(WindowEditing, TheWorldTabResizesFitsAndAddsAFillThatARestartKeeps) {
    openPaused("gizmo = [{kind = 'probe', x = 800, y = 450}]\nworld = {width = 3200, height = 900}");
    click({"World", "Fit to window", "height"});
    enter("1800");
    click({"Add", "Restart"});
    const nlohmann::json state = quit();
    EXPECT_EQ(state["world"],
              (nlohmann::json{{"width", 1600}, {"height", 1800}, {"tile", 20}, {"wrap", true}}));
    EXPECT_EQ(state["gizmos"][0]["x"], 400);
    EXPECT_EQ(state["gizmos"][0]["y"], 900);
    EXPECT_EQ(state["created"].value("fill", 0), 1000);
}

TEST_F(WindowEditing, OverlaysShowAndAreSavedWithTheScene) {
    openPaused("fill = [{shape = 'lattice', count = 144}]", {"--out", "end.toml"});
    act("key h f t p");
    await("the heat map and the plots",
          [&] { return colourAt(1000, 500)[1] > 30 && colourAt(1270, 100)[1] < 30; });
    quit();
    EXPECT_THAT(folder.read("end.toml"),
                testing::HasSubstr("heat_map = \"density\"\narrows = true\ntrails = true\nplots = true"));
}

TEST_F(WindowEditing, TheManaTabMeasuresAndTunesACopyAndTuningIsOneUndo) {
    openPaused("world = {width = 1067, height = 600}\nfill = [{shape = 'uniform', count = 700}]", onCpu);
    click({"Mana", "Measure"});
    awaitState("half_full", "0.");
    click({"refill"});
    enter("2.5");
    click({"Tune"});
    awaitState("notice", "Set range to");
    EXPECT_NEAR(this->state()["half_full"], 2.5, 0.4);
    act("key ctrl+z ctrl+shift+z");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 0);
    EXPECT_LT(state["rules"]["range"], 20);
    EXPECT_EQ(state["rules"]["limit"], 700);
}

TEST_F(WindowEditing, TuningToARangeUnderTheOldCoreSetsBoth) {
    openPaused("world = {width = 600, height = 500}\nrules = {law = 'tent', range = 60, core = 40}\nfill = "
               "[{shape = 'uniform', count = 1500}]",
               onCpu);
    click({"Mana", "Tune"});
    awaitState("notice", "Set range to");
    const nlohmann::json rules = quit()["rules"];
    EXPECT_LT(rules["range"], 40);
    EXPECT_NEAR(rules["core"].get<double>() / rules["range"].get<double>(), 40.0 / 60, 1e-3);
}

TEST_F(WindowEditing, ALongMeasurementHoldsUpNeitherEditsNorQuitting) {
    open({"wide-100k", "--paused", "--set", "rules.inertia=true"});
    click({"Mana", "Measure", "Step"});
    EXPECT_EQ(quit()["step"], 1);
}

TEST_F(WindowEditing, ComparingWithTheReferenceReportsAnErrorAndChangesNothing) {
    openPaused(flowing, onCpu);
    click({"Step", "Engine", "Compare with reference", "Step"});
    awaitState("comparison", "within the 0.005 allowed. Compared on 300 of 300");
    EXPECT_EQ(quit()["hash"], hashAfter("2"));
}

} // namespace

} // namespace manafield::test
