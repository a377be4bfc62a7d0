#include "io/catalogue.hpp"
#include "io/image.hpp"
#include "tests/support/desktop.hpp"
#include "tests/support/x11.hpp"

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class WindowFiles : public DesktopTest {
protected:
    void awaitTitle(const std::string& name) { awaitState("title", name); }
};

TEST_F(WindowFiles, ASceneAndAStateAreSavedAndOpenedByName) {
    openPaused();
    act("mousemove 900 300 key 1 ctrl+s");
    enter("mine");
    awaitTitle("mine.toml");
    act("mousemove 1000 800 key 2 ctrl+s click 1 mousemove 1200 800 click 1 key period ctrl+shift+s");
    enter("whole.mfsave");
    act("key ctrl+n");
    awaitTitle("untitled");
    act("key ctrl+o");
    enter("whole.mfsave");
    const nlohmann::json state = quit();
    EXPECT_EQ(state["step"], 1);
    EXPECT_EQ(state["particles"], 1);
    EXPECT_THAT(folder.read("mine.toml"), HasSubstr("kind = \"attractor\"\nx = 1000\ny = 800\n"));
}

TEST_F(WindowFiles, TwoHangUpsCostNeitherTheLogNorTheOutputs) {
    const auto inherited = std::signal(SIGHUP, SIG_DFL); // the tests themselves may run under nohup
    openPaused("", {"--log", "log.csv", "--out", "end.mfsave"});
    std::signal(SIGHUP, inherited);
    act("key period period 1");
    awaitFile(".mfsave", "state/manafield");
    program().signal(SIGHUP);
    awaitFile(".csv");
    program().signal(SIGHUP);
    EXPECT_EQ(program().wait().code, 0);
    EXPECT_THAT(folder.read("log.csv"), HasSubstr("\n2,"));
    EXPECT_EQ(openScene(folder.path() / "end.mfsave").gizmos.size(), 1);
}

TEST_F(WindowFiles, ADroppedTableBecomesAFillThatIsAutosavedAndNotWrittenOver) {
    const std::string table = "x;y;polarity\n900,5;300;-1\n1000;400;1\n";
    folder.write("p.csv", table);
    openPaused("", {"--out", "p.csv"});
    X11(display()).drop(folder.path() / "p.csv");
    click({"Add"});
    const std::string autosave = awaitFile(".mfsave", "state/manafield");
    program().signal(SIGTERM);
    EXPECT_THAT(program().wait().err, HasSubstr("that would replace a fill's table"));
    EXPECT_EQ(folder.read("p.csv"), table);
    std::filesystem::remove(folder.path() / "p.csv");
    EXPECT_THAT(openScene(folder.path() / "state/manafield" / autosave).fills.at(0).table->points,
                ElementsAre(Point(900.5, 300), Point(1000, 400)));
}

TEST_F(WindowFiles, EnterSavesAfterTheKindOfFileIsClicked) {
    openPaused();
    act("key ctrl+s");
    click({".mfsave"});
    act("key Return");
    quit();
    EXPECT_TRUE(folder.has("scene.mfsave"));
}

TEST_F(WindowFiles, DroppedScenesOpenAndADroppedPictureBecomesAFill) {
    openPaused();
    folder.write("bad.mfsave", "no save");
    folder.write("drópped one.toml", "rules.range = 21");
    writePng(folder.path() / "white.png", {{1, 1}, {255, 255, 255}});
    for (const char* name : {"drópped one.toml", "bad.mfsave", "white.png"})
        X11(display()).drop(folder.path() / name);
    click({"Add"});
    const nlohmann::json state = quit();
    EXPECT_EQ(state["rules"]["range"], 21);
    EXPECT_EQ(state["particles"], 20000);
    EXPECT_THAT(program().err(), HasSubstr("bad.mfsave: this is not a manafield save"));
}

TEST_F(WindowFiles, WorkSurvivesAKillAQuitAndOpeningSomethingElse) {
    const auto recover = [&] {
        openPaused();
        click({"File menu", "Recover an autosave..."});
        act("key Return");
    };
    openPaused();
    act("mousemove 900 300 key 1");
    awaitFile(".mfsave", "state/manafield");
    program().signal(SIGKILL);
    program().wait();

    recover();
    act("mousemove 1000 800 key 2 ctrl+n");
    quit();
    recover();
    act("mousemove 1100 800 key 3");
    quit();
    recover();
    EXPECT_THAT(gizmosOnQuitting(), ElementsAre("deleter 900 300", "attractor 1000 800", "repulsor 1100 800"));
}

TEST_F(WindowFiles, AFilmAndALogFollowTheSteps) {
    std::filesystem::create_directories(folder.path() / "config/manafield");
    folder.write("config/manafield/settings.toml", "film_width = 128\nfilm_height = 96\nfilm_format = 'gif'");
    openPaused("fill = [{shape = 'ring', count = 300}]",
               {"--log", "log.csv", "--out", "all.mp4", "--size", "64x48"});
    act("key period period F9 period period period period period period F9");
    EXPECT_EQ(folder.describeFilm(awaitFile(".gif")), "128,96,3\n");
    quit();
    EXPECT_EQ(folder.describeFilm("all.mp4"), "64,48,4\n");
    EXPECT_THAT(folder.read("log.csv"), HasSubstr("\n8,0.133333333,300,"));
}

} // namespace

} // namespace manafield::test
