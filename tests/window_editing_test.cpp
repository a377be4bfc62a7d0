#include "tests/support/desktop.hpp"
#include "tests/support/panel_layout.hpp"

namespace manafield::test {

namespace {

using namespace panel;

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
    /// The height of the list and the title above the inspector, with one gizmo.
    const int inspector = 52;
};

TEST_F(WindowEditing, AGizmoIsDraggedAcrossAnEdgeDuplicatedAndDeleted) {
    openPaused(
        "gizmo = [{kind = 'drain', name = 'sink', x = 1595, y = 300}, {kind = 'probe', x = 900, y = 700}]");
    act("mousemove 1590 305 mousedown 1 mousemove 1200 200 sleep 0.1 mousemove 1599 105 mouseup 1 key ctrl+d");
    click("905 695");
    act("key Delete");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["particles"], 0);
    ASSERT_EQ(state["gizmos"].size(), 2);
    EXPECT_EQ(state["gizmos"][0]["x"], 4);
    EXPECT_EQ(state["gizmos"][0]["y"], 100);
    EXPECT_EQ(state["gizmos"][1]["name"], "sink2");
}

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
    for (const std::string& control : {tab("Gizmos"), row(0, 60), row(0, 200, inspector)})
        click(control);
    enter("%s##hole");
    click(row(1, 280, inspector));
    enter("55");
    click(tool(4));
    click(row(0, 280, inspector));
    enter("77");
    click("1200 600");
    const nlohmann::json gizmos = quit()["gizmos"];
    EXPECT_EQ(gizmos.at(0)["name"], "%s##hole");
    EXPECT_EQ(gizmos.at(0)["radius"], 55);
    EXPECT_EQ(gizmos.at(1)["radius"], 77);
}

TEST_F(WindowEditing, TheMouseAloneErasesWithASizedBrushDeletesHidesAndQuits) {
    openPaused("fill = [{shape = 'disc', count = 99, x = 900, y = 500, radius = 300}]\n"
               "gizmo = [{kind = 'probe', x = 1500, y = 100}]");
    for (const std::string& control :
         {tool(1), belowTools(243, 295), at(900, 500), tool(0), at(1500, 100), editMenu, menuItem(3, 100),
          viewMenu, menuItem(7, 200), at(100, 100), at(10, 10), fileMenu, menuItem(7, 50)})
        click(control);
    const nlohmann::json state = program().wait().json();
    EXPECT_EQ(state["removed"].value("erased", 0), 99);
    EXPECT_EQ(state["particles"], 1);
    EXPECT_EQ(state["gizmos"].size(), 0);
}

TEST_F(WindowEditing, TheBrushPaintsAtItsFlow) {
    openPaused();
    click(brushFlowBox);
    enter("30");
    act("mousemove 600 500 mousedown 1 mousemove 900 500 mouseup 1");
    EXPECT_GT(quit()["particles"], 600);
}

TEST_F(WindowEditing, ASliderDragAndAStrokeAreEachOneUndo) {
    openPaused(flowing, onCpu);
    act("key period mousemove 150 495 mousedown 1 sleep 0.1 mousemove 180 495 sleep 0.1 mousemove 243 495 "
        "mouseup 1");
    act("key period mousemove 600 500 mousedown 3 mousemove 700 500 sleep 0.2 mousemove 800 500 mouseup 3 key "
        "period");
    click(clearButton);
    act("key ctrl+z ctrl+z ctrl+z ctrl+shift+z");
    click(undoButton);
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["strength"], 60);
    EXPECT_EQ(state["particles"], 300);
    EXPECT_EQ(state["step"], 2) << "the stroke's undo goes back in time, and the rule's does not";
}

TEST_F(WindowEditing, UndoingASceneLoadRestoresTheWholeState) {
    openPaused(flowing, onCpu);
    act("key period period");
    for (const std::string& control : {sceneList, secondScene, stepButton, undoButton})
        click(control);
    EXPECT_EQ(quit()["hash"], hashAfter("2"));
}

TEST_F(WindowEditing, TheTimelineScrubsBackExactlyAndPlaysOnFromThere) {
    openPaused(flowing, onCpu);
    act("key period period period 1 period period");
    click(timelineStart);
    act("key period period period");
    click(backButton);
    act("key i i period period");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["hash"], hashAfter("4"));
    EXPECT_EQ(state["rewind"]["steps"], 4);
}

TEST_F(WindowEditing, SpeedChangesHowManyStepsAreTakenAndNotWhatTheyDo) {
    for (const std::string key : {"Next", "Prior"}) {
        openPaused("rules.timestep = 1000\n" + flowing,
                   onCpu); // so that only the fastest speed ever gets to a step
        act(fmt::format("key {0} {0} {0} {0} space Up Down Up Down sleep 0.2", key));
        const nlohmann::json state = quit();
        EXPECT_EQ(state["step"] > 0, key == "Prior");
        EXPECT_EQ(state["hash"], hashAfter(state["step"].dump()));
    }
}

TEST_F(WindowEditing, TheWorldTabResizesFitsAndAddsAFillThatARestartKeeps) {
    openPaused("gizmo = [{kind = 'probe', x = 800, y = 450}]\nworld = {width = 3200, height = 900}");
    for (const std::string& control : {tab("World"), row(3, 60), row(1, 280)})
        click(control);
    enter("1800");
    for (const std::string& control : {row(11, 175, 2), restartButton})
        click(control);
    const nlohmann::json state = quit();
    EXPECT_EQ(state["world"], (nlohmann::json{{"width", 1600}, {"height", 1800}, {"tile", 20}}));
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
    for (const std::string& control : {tab("Mana"), row(3, 90)})
        click(control);
    awaitMessage("half full 0.");
    click(row(1, 280));
    enter("2.5");
    click(row(3, 250));
    awaitMessage("half full 2.");
    act("key ctrl+z ctrl+shift+z");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 0);
    EXPECT_LT(state["rules"]["range"], 20);
    EXPECT_EQ(state["rules"]["limit"], 700);
}

TEST_F(WindowEditing, ALongMeasurementHoldsUpNeitherEditsNorQuitting) {
    open({"wide-100k", "--paused", "--set", "rules.inertia=true"});
    for (const std::string& control : {tab("Mana"), row(3, 90), stepButton})
        click(control);
    EXPECT_EQ(quit()["step"], 1);
}

TEST_F(WindowEditing, ComparingWithTheReferenceReportsAnErrorAndChangesNothing) {
    openPaused(flowing, onCpu);
    for (const std::string& control : {stepButton, tab("Engine"), row(2, 175), stepButton})
        click(control);
    awaitMessage("allowed. Compared on 300 of 300");
    EXPECT_THAT(program().err(), testing::HasSubstr("within"));
    EXPECT_EQ(quit()["hash"], hashAfter("2"));
}

} // namespace

} // namespace manafield::test
