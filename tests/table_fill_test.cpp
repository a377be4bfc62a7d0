#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/particle_csv.hpp"
#include "io/save.hpp"
#include "io/scene_writer.hpp"
#include "io/table_reader.hpp"
#include "sim/scene_keys.hpp"
#include "sim/simulation.hpp"
#include "tests/support/process.hpp"

#include <gmock/gmock.h>

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Tables, AreReadAsProgramsAndSpreadsheetsSaveThem) {
    for (const char* text : {
             "x,y,polarity\n1.5,-20,1\n300,0.25,-1\n",
             "# x,y,polarity\n1.5000e+00,-2.0000e+01,1.0000e+00\n3.0000e+02,2.5000e-01,-1.0000e+00\n",
             "# x,y,polarity\n1.5e+00 -2.0e+01 1.0e+00\n3.0e+02 2.5e-01 -1.0e+00\n# the end\n",
             "# a run in x and y\n# x y polarity\n# x and y are in units\n  1.5   -20   1\n300.0  0.25  -1",
             "# x y polarity\n1.5, -20, 1\n300, 0.25, -1\n",
             ",x,y,polarity\n0,1.5,-20.0,positive\n1,300.0,0.25,negative\n",
             " x y polarity\n0 1.5 -20.0 1\n1 300.0 0.25 -1\n",
             "\xEF\xBB\xBFX;Y;Polarity\r\n1,5;\u221220;Positive\r\n\r\n;;\r\n300;0,25;NEGATIVE\r\n",
             "sep=;\nx;y;polarity;;\n1.5;-20;+1;;\n300;0.25;-1;;\n",
             "\"x\",\"y\",\"polarity\"\n\"1,5\",\"-20\",\"1\"\n\"300\", \"0,25\" ,\"-1\"\n",
             "My points\t\t\n\n y \tnote\tx\tpolarity\r-20\t\t1,5\t1\r0,25\ta, b\t300\t-1\r",
             "colour,x,y,polarity,\"a\nnote\"\n#ff0000,1.5,-20,1,\"\"\"a\"\",\n# b\"\n#N/A,300,.25,-1\n",
             "x,y,polarity,note\n1.5,-20,1,by x y\n300,0.25,-1\n",
             "#,x,y,polarity\n1,1.5,-20,1\n2,300,0.25,-1\n",
         }) {
        const ParticleTable table = parseParticleTable(text, "a.csv", {});
        EXPECT_THAT(table.points, ElementsAre(Point(1.5, -20), Point(300, 0.25))) << text;
        EXPECT_THAT(table.polarities, ElementsAre(positive, negative)) << text;
    }
    EXPECT_THAT(parseParticleTable("x;y\n1,250;2", "", {}).points, ElementsAre(Point(1.25, 2)));
    EXPECT_THAT(parseParticleTable("x\ty\n1,250\t2,5", "", {}).points, ElementsAre(Point(1.25, 2.5)));
    EXPECT_THAT(parseParticleTable("x,y,vy\n1,2,7.038531e-26\n1,2,1e-60", "", {}).velocities,
                ElementsAre(glm::vec2(0, 7.038531e-26f), glm::vec2(0)));
    EXPECT_TRUE(parseParticleTable("x,y\n", "", {}).points.empty());
}

TEST(Tables, ThatAreWrongOrAmbiguousAreRefusedWithTheLineAndTheCause) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"", "a.csv:1: a table begins with a header"},
             {"1,2\nx,y\n3,4\n", "a.csv:1: a table begins with a header"},
             {"left,top\n1,2\n", "names the columns x and y"},
             {"x,y,X\n1,2,3\n", "a.csv:1: two columns are named x"},
             {"x,y\r\n1,2\r\n1,5,2,5\r\n", "a.csv:3: the header names 2 columns, and this row has 4"},
             {"x y note\n1 2 3\n1 2\n", "a.csv:3: the header names 3 columns, and this row has 2"},
             {"x,y,vx\n1,2,3\n1,2,\n", "a.csv:3: this row has no vx"},
             {"x,y,note\n1,2,\"a\nb\"\n1,2 m\n", "a.csv:4: y must be a plain number"},
             {"x,y\n1,nan\n", "a.csv:2: y must be a number from"},
             {"x,y\n1e10,1\n", "a.csv:2: x must be a number from"},
             {"x,y,polarity\n1,2,0\n", "a.csv:2: polarity must be positive, negative, 1 or -1, not '0'"},
             {"x,y,note\n1,2,\"a\n3,4,b\n", "a.csv:2: a quote"},
             {"x;y\n1,5;2\n1.250;2\n", "a.csv:3: '1.250' has another decimal mark than '1,5' in line 2"},
             {"x;y\n1.234,5;2\n", "a.csv:2: x must be a plain number"},
             {"x;y\n5;2\n1.250;2\n", "a.csv:3: the mark in '1.250' could be"},
             {"x,y\n\"1,250\",2\n", "a.csv:2: the mark in '1,250' could be"},
             {std::string("\xFF\xFEx\0,\0y\0", 8), "save it again as UTF-8"}})
        EXPECT_THAT(([&, &bad = text] { parseParticleTable(bad, "a.csv", {}); }),
                    ThrowsMessage<InputError>(HasSubstr(message)));
}

class TableFill : public testing::Test {
protected:
    void SetUp() override {
        folder.write("a.toml", "fill = [{shape = 'table', path = 'p.csv'}]");
        folder.write("p.csv", "x,y,vx,polarity\n100,200,3,1\n300,400,4,-1\n500,600,5,1\n700,800,6,-1\n");
    }

    std::string path(const std::string& name) const { return (folder.path() / name).string(); }
    Simulation start(const std::string& name, const Words& settings = {}) const {
        return {openScene(path(name), settings), {}};
    }

    /// In the order of their ids, and without them.
    static std::vector<Particle> listed(const Simulation& simulation) {
        std::vector<Particle> particles = simulation.engine().particles();
        std::sort(particles.begin(), particles.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
        for (Particle& particle : particles)
            particle.id = 0;
        return particles;
    }

    ScratchFolder folder;
};

TEST_F(TableFill, GivesBackTheVeryParticlesThatWereWritten) {
    for (const std::string width : {"world.width=1600", "world.width=777.7", "world.width=1e6"}) {
        Simulation original(openScene("playground", Words{width, "rules.inertia=true"}), {});
        for (int step = 0; step < 10; ++step)
            original.step();
        ASSERT_EQ(original.state().census.present(), setOf(positive) | setOf(negative));
        writeParticleCsv(path("p.csv"), original.snapshot());
        EXPECT_TRUE(listed(start("a.toml", {width})) == listed(original)) << width;
    }
}

TEST_F(TableFill, WithNoPolarityColumnTakesTheFills) {
    folder.write("p.csv", "x,y\n1,2\n3,4\n5,6\n");
    EXPECT_EQ(start("a.toml").state().census, Census({3, 0}));
    EXPECT_EQ(start("a.toml", {"fill.0.polarity=mixed"}).state().census, Census({2, 1}));
    EXPECT_FALSE(openScene(path("a.toml")).fills.at(0).random());
}

TEST_F(TableFill, AListOfPointsFollowsTheGrainToo) {
    Scene scene;
    scene.fills = {Fill::ofPoints({{100, 100}, {200, 100}, {300, 100}, {400, 100}}, "positive")};
    writeScene(path("b.toml"), scene);
    Simulation simulation = start("b.toml");
    for (const auto& [factor, expected] :
         {std::pair{2.0, std::vector<long>{100, 100, 200, 200, 300, 300, 400, 400}},
          {0.25, {100, 300}},
          {2.0, {100, 200, 300, 400}}}) {
        simulation.apply(ChangeGrain{factor});
        simulation.apply(ResizeWorld{{1600, 900 * factor}});
        simulation.apply(Restart{});
        std::vector<long> xs;
        for (const Particle& particle : listed(simulation))
            xs.push_back(std::lround(simulation.state().scene.world.pointOf(particle.place).x));
        EXPECT_THAT(xs, testing::UnorderedElementsAreArray(expected));
        writeScene(path("b.toml"), simulation.state().sceneToKeep());
        EXPECT_EQ(listed(start("b.toml")), listed(simulation));
    }
}

TEST_F(TableFill, FollowsTheWorldsSizeAndGrainThroughARestartAndAWrittenScene) {
    Simulation simulation = start("a.toml");
    const std::vector<Particle> atFirst = listed(simulation);
    simulation.apply(ResizeWorld{{800, 1800}});
    for (const auto& [factor, each] : {std::pair{2.0, 4U}, {0.25, 1U}, {2.0, 2U}}) {
        simulation.apply(ChangeGrain{factor});
        simulation.apply(Restart{});
        EXPECT_EQ(simulation.state().census, Census({each, each}));
        writeScene(path("b.toml"), simulation.state().sceneToKeep());
        EXPECT_EQ(listed(start("b.toml")), listed(simulation));
    }
    EXPECT_EQ(listed(simulation), atFirst);
    EXPECT_THAT(folder.read("b.toml"), HasSubstr("scale_x = 0.5\nscale_y = 2\npath = \"p.csv\"\n"));
    Scene thicker = simulation.state().scene;
    SceneKey::find(thicker, "fill.0.per_row").write(thicker, 3.0);
    EXPECT_EQ(thicker.particlesAtStart(), 12);
}

TEST_F(TableFill, LivesInsideASaveAndIsWrittenOutOnceIfItsFileIsGoneOrChanged) {
    const Simulation original = start("a.toml");
    writeSave(path("a.mfsave"), original.snapshot());
    std::filesystem::remove(path("p.csv"));
    EXPECT_EQ(listed(start("a.mfsave")), listed(original));
    writeScene(path("b.toml"), openScene(path("a.mfsave")));
    EXPECT_EQ(listed(start("b.toml")), listed(original));

    folder.write("p.csv", "x,y\n1,2\n");
    for (int again = 0; again < 2; ++again)
        writeScene(path("b.toml"), openScene(path("a.mfsave")));
    EXPECT_EQ(listed(start("b.toml")), listed(original));
    EXPECT_EQ(folder.read("p.csv"), "x,y\n1,2\n");
    EXPECT_THAT(folder.names(),
                testing::UnorderedElementsAre("a.toml", "a.mfsave", "b.toml", "p.csv", "p-2.csv"));
}

TEST_F(TableFill, ThatIsImpossibleMakesASaveDamaged) {
    std::string content = encodeSaveContent(start("a.toml").snapshot());
    content.back() = 2; // the last row's polarity
    EXPECT_THAT([&] { decodeSaveContent(content, "a"); },
                ThrowsMessage<InputError>(HasSubstr("impossible table")));
}

} // namespace

} // namespace manafield::test
