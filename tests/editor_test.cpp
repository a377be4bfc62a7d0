// Editing, undo and time, with no display.
#include "io/catalogue.hpp"
#include "tests/support/editor.hpp"
#include "tests/support/engines.hpp"
#include <fmt/format.h>

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Editing : public EditorTest {
protected:
    std::uint64_t hashAfter(std::uint64_t steps) const {
        Simulation simulation(openStart(folder.path() / "scene.toml"), {});
        advance(simulation, static_cast<int>(steps));
        return simulation.snapshot().hash();
    }

    const std::string flowing = "fill = [{shape = 'ring', count = 300}]";
};

TEST_F(Editing, ShiftDeletesTheNearestOfThatKindAndPolarityWithinReach) {
    open();
    for (const char* key : {"=", "1", "2", "["})
        act(fmt::format("500,2 {0} 510,2 {0} 508,897 shift+{0} 516,2 shift+{0}", key));
    act("500,2 shift+- shift+]");
    EXPECT_THAT(gizmos(), ElementsAre("emitter 500 2", "deleter 500 2", "attractor 500 2", "-eater 500 2"));
}

TEST_F(Editing, AltOrCtrlDeletesAllOfThatKindAndPolarity) {
    open();
    act("500,100 = - 1 2 ] [ 900,700 = - 1 2 ] [ 1200,300 alt+= ctrl+1 alt+2 ctrl+[ alt+]");
    EXPECT_THAT(gizmos(), ElementsAre("-emitter 500 100", "-emitter 900 700"));
}

TEST_F(Editing, ASecondSideOfTheWorldCanBeTypedBeforeTheFirstIsAnswered) {
    open();
    app::Document& document = editor().document;
    document.edit(ResizeWorld{{2000, document.world().height}}, "world size");
    document.edit(ResizeWorld{{document.world().width, 1000}}, "world size");
    settle();
    EXPECT_EQ(state().scene.world.size(), Point(2000, 1000));
}

TEST_F(Editing, KeysChangeTheLimitAndInertiaAndStep) {
    open();
    act("up up up down i . . .");
    EXPECT_EQ(state().scene.rules, (Rules{.inertia = true, .limit = 7000}));
    EXPECT_EQ(state().step, 3);
}

TEST_F(Editing, AQuickStrokeErasesAlongItsWholePathAndIsOneUndo) {
    open("fill = [{shape = 'rect', count = 200, x = 1000, y = 450, width = 800, height = 20}]");
    act("500,450 shift+left( 1500,450 left)");
    EXPECT_EQ(state().census.total(), 0);
    act("ctrl+z");
    EXPECT_EQ(close().hash(), hashAfter(0));
}

TEST_F(Editing, AGizmoIsDraggedAcrossAnEdgeDuplicatedAndDeleted) {
    open("gizmo = [{kind = 'drain', name = 'sink', x = 1595, y = 300}, {kind = 'probe', x = 900, y = 700}]");
    act("1590,305 left( 1200,200 1599,105 left) ctrl+d 905,695 left delete");
    EXPECT_THAT(gizmos(), ElementsAre("drain 4 100", "drain 34 130"));
    EXPECT_EQ(state().scene.gizmos[1]->name, "sink2");
    act("ctrl+z ctrl+z ctrl+z");
    EXPECT_THAT(gizmos(), ElementsAre("drain 1595 300", "probe 900 700"));
}

TEST_F(Editing, AnEditShowsAtOnceAndCopiesNoOtherGizmo) {
    open("gizmo = [{kind = 'deleter', x = 9, y = 9}, {kind = 'deleter', x = 99, y = 9}]");
    const Gizmo* untouched = &*state().scene.gizmos[0];
    EXPECT_TRUE(editor().document.edit(MoveGizmo{1, {50, 60}}, "move"));
    EXPECT_FALSE(editor().document.edit(SetGizmo{1, "radius", -1.0}, "radius"));
    EXPECT_THAT(notice(), HasSubstr("radius must be"));
    EXPECT_THAT(gizmos(), ElementsAre("deleter 9 9", "deleter 50 60"));
    act(". .");
    EXPECT_EQ(&*state().scene.gizmos[0], untouched);
}

TEST_F(Editing, UndoingASceneLoadRestoresTheWholeStateAndTheView) {
    open(flowing);
    act(". . t");
    editor().files.open("mana");
    act("home .");
    EXPECT_FALSE(editor().document.view().overlays.trails);
    act("ctrl+z");
    EXPECT_TRUE(editor().document.view().overlays.trails);
    EXPECT_EQ(close().hash(), hashAfter(2));
}

TEST_F(Editing, SpeedChangesHowManyStepsAreTakenAndNotWhatTheyDo) {
    for (const auto& [key, steps] : {std::pair{"pagedown", 0U}, {"pageup", 2U}}) {
        open(flowing);
        act(key);
        editor().document.setPaused(false);
        editor().document.advance(key == std::string("pageup") ? 1.0 / 60 : 0.4 / 60);
        await("the steps", [&, wanted = steps] { return editor().receive(), state().step == wanted; });
        EXPECT_EQ(close().hash(), hashAfter(steps));
    }
}

TEST_F(Editing, AChoiceThatWouldTakeMinutesAStepPausesInstead) {
    open("fill = [{shape = 'uniform', count = 100000}]", {}, EngineKind::reference);
    act("space");
    settle([&] { return editor().document.paused() && !notice().empty(); });
    EXPECT_THAT(notice(), HasSubstr("Choose the cpu or gpu engine"));
    EXPECT_EQ(state().step, 0);
}

TEST_F(Editing, SpendingIsUndoneLikeAnyEdit) {
    open(flowing);
    editor().document.edit(Spend{{{{{800, 450}, 500}, 7}}}, "cast");
    settle();
    EXPECT_EQ(state().removed.at("spent"), 7);
    act("ctrl+z");
    EXPECT_EQ(close().hash(), hashAfter(0));
}

} // namespace

} // namespace manafield::test
