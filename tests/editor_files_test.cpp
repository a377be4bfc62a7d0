// Saving, reloading and autosave, with no display.
#include "io/catalogue.hpp"
#include "tests/support/editor.hpp"
#include <thread>

namespace manafield::test {

namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class EditingFiles : public EditorTest {
protected:
    static std::vector<std::size_t> gizmosInAutosaves() {
        std::vector<std::size_t> counts;
        for (const std::filesystem::path& path : app::autosaves())
            counts.push_back(openScene(path).gizmos.size());
        return counts;
    }
};

TEST_F(EditingFiles, AHandWrittenSceneIsReplacedOnlyAfterAWarning) {
    open("# my notes\n");
    act("1 ctrl+s");
    answer("scene.toml");
    EXPECT_THAT(editor().files.chooser()->remark(), HasSubstr("Save again to replace it"));
    EXPECT_EQ(folder.read("scene.toml"), "# my notes\n");
    answer("scene");
    EXPECT_THAT(folder.read("scene.toml"), HasSubstr("deleter"));
    EXPECT_EQ(folder.read("scene.old.toml"), "# my notes\n");
    EXPECT_THAT(notice(), HasSubstr("scene.old.toml"));
    act("2 ctrl+s");
    EXPECT_THAT(folder.read("scene.toml"), HasSubstr("attractor"))
        << "its own file is saved over without asking";
}

TEST_F(EditingFiles, PaintedParticlesMakeASaveTheSuggestion) {
    open();
    act("left ctrl+s");
    EXPECT_EQ(editor().files.chooser()->name, "scene.mfsave");
}

TEST_F(EditingFiles, SavingNeverReplacesTheEffectsFile) {
    folder.write("effects.toml", "events.placed = 'none'");
    open();
    act("ctrl+s");
    answer("effects.toml");
    answer("effects.toml");
    EXPECT_THAT(notice(), HasSubstr("that would replace the effects file"));
    EXPECT_EQ(folder.read("effects.toml"), "events.placed = 'none'");
}

TEST_F(EditingFiles, AnEditedSceneReloadsAndAMistakeLeavesItRunning) {
    open("rules.range = 11", {"rules.strength=5"});
    act("t");
    folder.write("scene.toml", "rules.range = 12.5");
    settle([&] { return state().scene.rules.range == 12.5; });
    EXPECT_TRUE(editor().document.view().overlays.trails) << "the file says nothing new of the view";
    folder.write("scene.toml", "\nrules.rnage = 13");
    settle([&] { return editor().status.notice().error; });
    EXPECT_THAT(notice(), HasSubstr("scene.toml:2: unknown key 'rules.rnage'"));
    EXPECT_EQ(state().scene.rules, (Rules{.strength = 5, .range = 12.5}));
}

TEST_F(EditingFiles, UndoingReloadsSticksAndBringsBackTheViewAndSavingThenAsksAgain) {
    open();
    act("1 t ctrl+s");
    answer("scene.toml");
    answer("scene.toml");
    for (const auto& [name, map] : {std::pair{"density", HeatMap::density}, {"polarity", HeatMap::polarity}}) {
        folder.write("scene.toml", std::string("view.heat_map = '") + name + "'");
        settle([&, wanted = map] { return editor().document.view().overlays.heatMap == wanted; });
    }
    act("ctrl+z ctrl+z");
    const Stopwatch waited;
    settle([&] { return waited.seconds() > 0.5; });
    EXPECT_THAT(gizmos(), ElementsAre("deleter 700 450"));
    EXPECT_EQ(editor().document.view().overlays, Overlays{.trails = true});
    act("ctrl+s");
    EXPECT_TRUE(editor().files.chooser());
}

TEST_F(EditingFiles, EditsThatPlayingOnFromThePastGivesUpKeepTheirAutosave) {
    open();
    act(". . 1 , , i");
    close();
    EXPECT_THAT(gizmosInAutosaves(), testing::UnorderedElementsAre(0, 1));
}

TEST_F(EditingFiles, ABusyWindowNeverEvictsAnEarlierOnesAutosave) {
    open();
    act("1");
    close();
    const std::filesystem::path earlier =
        folder.path() / "state/manafield/scene auto-20270101-120000-1.1.mfsave";
    std::filesystem::rename(app::autosaves().at(0), earlier);
    open();
    for (int round = 0; round < 22; ++round)
        act("2 ctrl+n");
    close();
    EXPECT_THAT(app::autosaves(), AllOf(testing::Contains(earlier), testing::SizeIs(7)));
}

} // namespace

} // namespace manafield::test
