#include "gl/buffer.hpp"
#include "tests/support/engines.hpp"

#include <manafield/manafield.hpp>

#include <thread>

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string lattice =
    "rules.strength = 0\nfill = [{shape = 'lattice', count = 14400, polarity = 'mixed'}]\n";

class Library : public BackendTest {
protected:
    static mf::Simulation open(const std::string& text, int threads = 0) {
        const EngineKind kind = GetParam().kind;
        const mf_engine engine = kind == EngineKind::gpu   ? MF_GPU
                                 : kind == EngineKind::cpu ? MF_CPU
                                                           : MF_REFERENCE;
        mf::Result<mf::Simulation> made = mf::Simulation::fromText(text, {engine, threads});
        EXPECT_TRUE(made) << made.error;
        EXPECT_EQ(made->info().engine, engine);
        return std::move(*made);
    }
};

TEST_P(Library, CountsAndSpendsAtOnceAcrossACorner) {
    mf::Simulation field = open(lattice);
    const mf::Disc corner{0, 0, 16, MF_BOTH}; // 4 at 7.1 units, and 8 at 15.8
    EXPECT_EQ(*field.count(corner), 12);
    EXPECT_EQ(*field.spend(corner, 20, 13), 0);
    EXPECT_EQ(*field.spend(corner, 4), 4);
    EXPECT_EQ(*field.count({0, 0, 10, MF_BOTH}), 0) << "the nearest go first";
    EXPECT_EQ(*field.spend({0, 0, 16, MF_NEGATIVE}, 20), 4);
    EXPECT_EQ(*field.count({1600, 900, 16, MF_POSITIVE}), 4);
    EXPECT_EQ(field.info().positive + field.info().negative, 14392);
    EXPECT_EQ(field.particles()->size(), 14392);
}

TEST_P(Library, ReadsARectangleAcrossACornerAndCountsItInCells) {
    mf::Simulation field = open(lattice);
    field.step();
    field.addParticlesAt({-1, -1});
    const mf::Rect corner{-20, -10, 50, 30, MF_ALL};
    const std::vector<mf::Particle> found = *field.particlesIn(corner);
    EXPECT_EQ(found.size(), 5 * 3 + 1);
    for (const mf::Particle& particle : found)
        EXPECT_TRUE(particle.x > -20 && particle.x < 30 && particle.y > -10 && particle.y < 20);
    EXPECT_THAT(*field.densityIn(corner, 5, 1), ElementsAre(3, 4, 3, 3, 3));
    EXPECT_EQ(field.particlesIn({-5000, 3, 1e6, 900, MF_NEGATIVE})->size(), 7200) << "each at most once";
    EXPECT_THAT(field.particlesIn({0, 0, -1, 5, MF_ALL}).error, HasSubstr("width"));
}

TEST_P(Library, TheLeftoverTimePlacesAParticleBetweenTwoSteps) {
    mf::Simulation field = open(
        "fill = [{shape = 'points', points = [[800, 450]]}]\ngizmo = [{kind = 'pusher', x = 800, y = 450}]");
    for (const double seconds : {0.02, 0.007, 0.031})
        field.advance(seconds);
    EXPECT_NEAR(field.leftover(), 0.008, 1e-9);
    const mf::Particle particle = field.particles()->front();
    EXPECT_NEAR(particle.x + double{particle.vx} * (field.leftover() - 1.0 / 60),
                800 + 180 * (0.058 - 1.0 / 60), 1e-3);
}

TEST_P(Library, SensesALevelItsSlopeAndTheRichestSpotInSight) {
    mf::Simulation field =
        open(lattice + "world.wrap = false\nwall = [{x = 810, y = 450, width = 20, height = 900}]");
    for (const double x : {400.0, 795.0, 1.0}) {
        const mf::Level even = *field.level({x, 450, 100, MF_ALL});
        EXPECT_NEAR(even.level, 100, 5) << x;
        EXPECT_NEAR(std::hypot(even.gradient_x, even.gradient_y), 0, 0.08) << x;
    }
    std::vector<double> ramp; // its density rises by 1 per 100 x 100 over each unit of y
    for (int row = 0; row < 200; ++row)
        for (int column = 0; column < 40; ++column)
            ramp.insert(ramp.end(), {1000 + 10.0 * column, 200 + std::sqrt(2000.0 * row)});
    field.addParticlesAt(ramp);
    const mf::Level sloping = *field.level({1200, 500, 100, MF_ALL});
    EXPECT_NEAR(sloping.level, 400, 8);
    EXPECT_NEAR(sloping.gradient_y, 1, 0.05);

    field.addParticles({600, 300, 15, MF_POSITIVE}, 100);
    field.addParticles({850, 400, 15, MF_POSITIVE}, 1000);
    const mf::Level richest = *field.richest({700, 400, 300, MF_ALL}, 30);
    EXPECT_LT(std::hypot(richest.x - 600, richest.y - 300), 5);
    EXPECT_GT(richest.level, 700);
    EXPECT_EQ(field.richest({810, 400, 300, MF_ALL}, 30)->level, 0) << "from inside the wall";
    EXPECT_EQ(*field.count({-5, 450, 100, MF_ALL}), 0) << "from beyond the edge";
}

TEST_P(Library, ASpendListsWhatItTookAndADoorLetsItReachFurther) {
    mf::Simulation field = open("wall = [{x = 10, y = 450, width = 20, height = 900}]\n"
                                "fill = [{shape = 'points', points = [[1500, 450], [1560, 450], [30, 450]]}]");
    EXPECT_EQ(*field.count({1590, 450, 200, MF_ALL}), 2);
    field.setWalls({{0, 22}}, false);
    EXPECT_THAT(*field.spendParticles({1590, 450, 200, MF_ALL}, 9, 4), testing::IsEmpty());
    const std::vector<mf::Particle> taken = *field.spendParticles({1590, 450, 200, MF_ALL}, 2);
    ASSERT_EQ(taken.size(), 2);
    EXPECT_NEAR(taken[0].x, 1560, 1e-3);
    EXPECT_NEAR(taken[1].x, 1630, 1e-3) << "on the caster's side of the world's end";
    EXPECT_EQ(field.particles()->at(0).id, 0);
}

TEST_P(Library, ABatchIsItsCallsInTurnEvenWhereDiscsOverlap) {
    std::vector<mf::Cost> costs;
    std::vector<mf::Disc> discs;
    for (std::uint64_t i = 0; i < 60; ++i) {
        const Point at = KeyedRandom(i).inUnitSquare() * 300.0 - 150.0;
        discs.push_back({at.x, at.y, 10 + 50 * KeyedRandom(i).fraction(), static_cast<int>(i % 3) - 1});
        costs.push_back({discs.back(), i, i % 7});
    }
    mf::Simulation batched = open(lattice);
    mf::Simulation single = *mf::Simulation::fromText(lattice, {MF_REFERENCE});
    const std::vector<std::size_t> got = *batched.spendMany(costs);
    for (std::size_t i = 0; i < costs.size(); ++i)
        EXPECT_EQ(*single.spend(discs[i], costs[i].most, costs[i].minimum), got.at(i));
    EXPECT_EQ(*batched.hash(), *single.hash());
    EXPECT_EQ(*batched.countMany(discs), *single.countMany(discs));
}

TEST_P(Library, LookingChangesNoLaterBitAndASaveContinuesFromTheSameFrame) {
    const std::string scene = "fill = [{shape = 'uniform', count = 400}]";
    mf::Simulation watched = open(scene);
    mf::Simulation resumed = open("");
    watched.advance(0.025);
    watched.addParticles({800, 450, 300, MF_POSITIVE}, 200);
    ASSERT_TRUE(resumed.restore(*watched.save()));
    for (int i = 0; i < 30; ++i)
        EXPECT_EQ(*watched.count({0, 0, 1000, MF_BOTH}), 600);
    watched.density(9, 9);
    for (mf::Simulation* field : {&watched, &resumed})
        EXPECT_EQ(*field->advance(0.025), 2);
    EXPECT_EQ(*watched.hash(), *resumed.hash());
}

TEST_P(Library, GizmosAreAddedMovedReadAndRemovedAndTellTheirEvents) {
    mf::Simulation field =
        open("rules.strength = 0\ngizmo = [{kind = 'deleter', name = 'Pit', x = 900, y = 800, radius = 9}]");
    const mf::Simulation::Id caster = *field.addGizmo("caster", 5, 5);
    field.moveGizmo(caster, -100, 200);
    field.setGizmo(caster, "cost", 4);
    field.addParticlesAt({1500, 210, 900, 803});
    field.addParticlesAt({300, 300, 302, 300}, MF_BOTH);
    field.step();
    EXPECT_EQ(*field.gizmo(caster, "power"), 0.25);
    EXPECT_TRUE(field.removeGizmo(*field.findGizmo("pit")));
    ASSERT_EQ(field.gizmos()->size(), 1);
    EXPECT_STREQ(field.gizmos()->front().kind, "caster");

    std::vector<std::tuple<std::string, long, std::uint64_t>> told;
    for (const mf::Event& event : *field.events())
        told.emplace_back(event.name, std::lround(event.x), event.gizmo);
    using Told = decltype(told)::value_type;
    EXPECT_THAT(told, ElementsAre(Told("placed", 5, 1), Told("annihilation", 300, MF_NO_GIZMO),
                                  Told("deletion", 900, 0), Told("bite", 1500, 1), Told("cast", 1500, 1),
                                  Told("removed", 900, 0)));
    EXPECT_TRUE(field.events()->empty());
}

TEST_P(Library, ManyLossesComeAsABoundedFairSampleWhoseCountsAddUp) {
    mf::Simulation field = open("rules.strength = 0\nfill = [{shape = 'lattice', count = 1000}]\n"
                                "gizmo = [{kind = 'deleter', x = 0, y = 0, radius = 1e4}]");
    field.step();
    const std::vector<mf::Event> events = *field.events();
    ASSERT_EQ(events.size(), 64);
    std::size_t total = 0;
    int below = 0;
    for (const mf::Event& event : events) {
        total += event.count;
        below += event.y > 450 ? 1 : 0;
    }
    EXPECT_EQ(total, 1000);
    EXPECT_NEAR(below, 32, 18);
}

TEST_P(Library, WallsAreSetAndReadAndASnakeIsSteered) {
    mf::Simulation field = open(
        "world = {width = 100, height = 60}\ngizmo = [{kind = 'snake', x = 5, y = 5, length = 2, pace = 60}]");
    field.setWalls({{-1, 1}, {2, 2}});
    field.setWalls({{2, 2}}, false);
    EXPECT_THAT(*field.walls(), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0));
    field.steerGizmo(0, MF_UP);
    field.step();
    EXPECT_THAT(*field.gizmoTiles(0), ElementsAre(testing::FieldsAre(0, 2), testing::FieldsAre(0, 0)));
}

TEST_P(Library, TheDensityGridRunsRowByRowFromTheTop) {
    mf::Simulation field =
        open("fill = [{shape = 'points', polarity = 'mixed', points = [[1500, 9], [1400, 9], [9, 800]]}]");
    EXPECT_THAT(*field.density(3, 2), ElementsAre(0, 0, 2, 1, 0, 0));
    EXPECT_THAT(*field.density(3, 2, MF_NEGATIVE), ElementsAre(0, 0, 1, 0, 0, 0));
}

TEST_P(Library, SimulationsRunSideBySideOnAnyThreads) {
    std::array<std::uint64_t, 3> hashes{};
    {
        std::vector<std::jthread> threads;
        for (std::size_t i = 0; i < hashes.size(); ++i)
            threads.emplace_back([&, i] {
                mf::Simulation field =
                    open("fill = [{shape = 'ring', count = 200, polarity = 'mixed'}]", static_cast<int>(i));
                field.step(10);
                hashes.at(i) = *field.hash();
            });
    }
    EXPECT_THAT(hashes, testing::Each(hashes[0]));
}

RUN_ON(Library, eachEngine());

TEST(GpuLibrary, LeavesAGamesGlStateAsItWas) {
    requireGl();
    gl::Buffer own("the game's");
    own.resize(64);
    own.bind(GL_SHADER_STORAGE_BUFFER, 0);
    glUseProgram(0);
    {
        mf::Simulation field = *mf::Simulation::open("ring", {MF_GPU});
        EXPECT_TRUE(field.step());
    }
    std::array<GLint, 2> bound{-1, -1};
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, bound.data());
    glGetIntegerv(GL_CURRENT_PROGRAM, &bound[1]);
    EXPECT_THAT(bound, ElementsAre(own.name(), 0));
}

TEST(LibraryClock, TheSimulatedRateDoesNotDependOnTheFrameRate) {
    for (const int framesPerSecond : {1, 24, 60, 144, 1000}) {
        mf::Simulation field = *mf::Simulation::fromText("");
        for (int frame = 0; frame < 10 * framesPerSecond; ++frame) {
            const std::uint64_t steps = *field.advance(1.0f / static_cast<float>(framesPerSecond));
            ASSERT_TRUE(framesPerSecond != 60 || steps == 1);
        }
        EXPECT_EQ(field.info().step, 600) << framesPerSecond;
        EXPECT_EQ(*field.advance(5, 3), 3);
        EXPECT_EQ(*field.advance(0), 0) << "dropped steps are not owed";
    }
}

TEST(LibraryErrors, AreReturnedWithTheirCauseAndChangeNothing) {
    testing::internal::CaptureStderr();
    EXPECT_THAT(mf::Simulation::open("rnig").error, HasSubstr("'ring'"));
    EXPECT_THAT(mf::Simulation::fromText("\nrules.range = -1").error, HasSubstr("scene:2: rules.range"));
    EXPECT_EQ(mf::Simulation::open("ring", {MF_CPU, -1}).code, MF_BAD_INPUT);
    EXPECT_FALSE(mf::Simulation::open("rnig")->step());
    EXPECT_EQ(mf_create(nullptr, nullptr, nullptr, nullptr), MF_BAD_INPUT);

    mf::Simulation field = *mf::Simulation::open("playground", {.settings = {"rules.range=12"}});
    const std::uint64_t before = *field.hash();
    const double nan = std::nan("");
    const mf::Disc disc{800, 45, 100, MF_BOTH};
    for (const auto& [status, cause] : std::vector<std::pair<mf::Status, std::string>>{
             {field.setRule("rnage", 1), "'range'"},
             {field.setRule("range", nan), "range must be"},
             {field.addGizmo("wizard", 0, 0), "unknown gizmo kind"},
             {field.addGizmo("probe", nan, 0), "x must be"},
             {field.moveGizmo(9, 0, 0), "id 9"},
             {field.removeGizmo(9), "id 9"},
             {field.gizmo(0, "power"), "emitter has no"},
             {field.findGizmo("nobody"), "nobody"},
             {field.advance(-1), "elapsed time"},
             {field.step(SIZE_MAX), "steps"},
             {field.count({0, 0, -1, 0}), "radius"},
             {field.spendMany({{disc, 5, 0}, {{0, 0, 1, 2}, 5, 0}}), "polarity"},
             {field.addParticles(disc, SIZE_MAX), "the most is"},
             {field.addParticlesAt({1, nan}), "coordinate"},
             {field.density(0, 5), "grid"},
             {field.density(SIZE_MAX, 5), "grid"},
             {field.restore("junk"), "not a manafield save"}}) {
        EXPECT_EQ(status.code, MF_BAD_INPUT) << cause;
        EXPECT_THAT(status.error, HasSubstr(cause));
    }
    const mf_cost cost{disc, 5, 0};
    EXPECT_EQ(mf_spend(field.handle(), &cost, nullptr), MF_BAD_INPUT);
    EXPECT_EQ(*field.hash(), before);
    EXPECT_EQ(*field.rule("Range"), 12);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

} // namespace

} // namespace manafield::test
