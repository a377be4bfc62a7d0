#include "core/colours.hpp"
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "render/renderer.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/process.hpp"

namespace manafield::test {

namespace {

using testing::HasSubstr;

class Effects : public testing::Test {
protected:
    void SetUp() override { // three frames of 1 x 1: red, green, and half-transparent blue
        writePng(folder.path() / "strip.png", {{3, 1}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 128}, 4});
    }

    std::shared_ptr<const EffectBook> read(const std::string& text) const {
        folder.write("my.toml", text);
        return readEffects(folder.path() / "my.toml");
    }

    Effect effectOf(const std::string& keys) const {
        return read("[effect.mine]\n" + keys)->effects.at("mine");
    }

    ScratchFolder folder;
};

using GpuEffects = Effects;

TEST_F(Effects, EveryEventHasABuiltInOne) {
    for (const EventInfo& event : eventKinds())
        EXPECT_TRUE(readEffects({})->events.contains(event.name)) << event.name;
}

TEST_F(Effects, RunThroughTheirPhasesAndFrames) {
    const Effect effect =
        effectOf("sprite = {path = 'strip.png', first_frame = 1, frame_time = 0.5}\n"
                 "fade_in = {duration = 1, alpha = [0.2, 0.6], frame = 0}\nfade_out.duration = 2");
    EXPECT_EQ(effect.lifetime(), 4);
    for (const auto& [age, alpha, frame] :
         {std::tuple{0.5, 0.4, 0}, {1.2, 1.0, 1}, {1.7, 1.0, 2}, {3.5, 0.25, 2}}) {
        EXPECT_NEAR(effect.lookAt(age).alpha, alpha, 1e-9);
        EXPECT_EQ(effect.lookAt(age).frame, frame);
    }
    const Effect looping =
        effectOf("sprite = {path = 'strip.png', frame_time = 1, loop = true, time_limit = 7}");
    EXPECT_EQ(looping.lifetime(), 7);
    EXPECT_EQ(looping.lookAt(4.5).frame, 1);
    EXPECT_EQ(effectOf("sprite = {path = 'strip.png', frame_time = 1}\nanimate.duration = 9").lookAt(8).frame,
              2);
}

TEST_F(Effects, AFileAddsToTheBuiltInOnesAndRebindsEventsAsPeopleTypeIt) {
    EffectPlayer player;
    player.use(read("\xef\xbb\xbf[Events]\r\nCast = 'Mine'\r\nbite = 'none'\r\n[effect.MINE]\r\nCount = "
                    "'3'\r\nspeed = [10, 10]\r\n"
                    "direction = 90\r\ncolor = '#FF8000'\r\nwith = ['Bloom', "
                    "'burst']\r\n[effect.MINE.Animate]\r\nduration = 2e0\r\n"));
    player.play(std::array<Event, 2>{{{"cast", {5, 5}}, {"bite"}}});
    EXPECT_EQ(player.motes().size(), 3 + 2) << "bloom starts once, though two link to it";
    player.advance(1);
    ASSERT_EQ(player.motes().size(), 3);
    EXPECT_NEAR(player.motes()[0].position().y, 15, 1e-9);
    EXPECT_EQ(player.motes()[0].colour, glm::vec3(255, 128, 0) / 255.0f);
}

TEST_F(Effects, MistakesAreNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"effect.a.with = 'b'\neffect.b.with = ['spark', 'c']\neffect.c.with = 'a'",
              "cycle: a -> b -> c -> a"},
             {"effect.bloom.with = 'burst'", "cycle"},
             {"effect.a.with = 'sprak'", "'spark'"},
             {"\neffect.a.sprite.path = 'gone.png'", "my.toml:2: cannot read"},
             {"effect.a.sprite = {path = 'strip.png', first_frame = 3}", "has no frame 3"},
             {"effect.a.sprite = 'strip.png'", "must be a table"},
             {"effect.a.fade_out = {alpha = 1}", "needs 'duration'"},
             {"effect.a.fade_out = {duration = 1, frame = 2}", "frame must be"},
             {"effect.a.count = 5", "would never show"},
             {"effect.a.colour = 'red'", "#ffaa33"},
             {"effect.a.size = [1, -2]", "size must be"},
             {"effect.a.sped = 1", "'speed'"},
             {"events.anihilation = 'spark'", "'annihilation'"},
             {"events.cast = 'nothing'", "no effect 'nothing'"},
             {"[effects.a]", "'effect'"}})
        EXPECT_THAT(([this, toml = text] { read(toml); }),
                    testing::ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST_F(Effects, StayFewUnderAFloodAndNeverStarveARareEventOrTouchTheRun) {
    Simulation watched(openScene("storm"), {});
    Simulation plain(openScene("storm"), {});
    watched.events().watch();
    EffectPlayer player;
    player.use(readEffects({}));
    for (int step = 0; step < 10; ++step) {
        watched.step();
        plain.step();
        player.play(watched.events().take());
        player.play(std::vector<Event>(4000, {"annihilation"}));
        player.advance(1.0 / 60);
    }
    const std::size_t motes = player.motes().size();
    EXPECT_LT(motes, 200);
    player.play(std::array<Event, 1>{{{"placed"}}});
    EXPECT_EQ(player.motes().size(), motes + 1);
    EXPECT_EQ(watched.snapshot().hash(), plain.snapshot().hash());
}

TEST_F(GpuEffects, DrawTheirFrameAcrossACornerAndWallsAreDrawnToo) {
    requireGl();
    Simulation simulation(Scene(), {});
    simulation.apply(SetWalls{{{10, 10}}});
    EffectPlayer player;
    player.use(read("effect.mine = {size = 40, sprite = {path = 'strip.png', frame_time = 1}}"));
    player.start("mine", {0, 0}, colours::amber);
    Renderer renderer(checkedShaders(), Detail::full);
    const auto colourAt = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
        const Image image = renderer.picture({simulation, {}}, wholeWorld(Torus()), player.motes());
        const auto pixel = image.pixels.begin() + 3 * (y * 1600 + x);
        return glm::ivec3(pixel[0], pixel[1], pixel[2]);
    };
    EXPECT_EQ(colourAt(1590, 890), glm::ivec3(255, 0, 0));
    player.advance(1.5);
    EXPECT_EQ(colourAt(19, 0), glm::ivec3(0, 255, 0));
    player.advance(1);
    EXPECT_NEAR(colourAt(5, 5).b, 136, 2);
    EXPECT_EQ(colourAt(210, 210), glm::ivec3(glm::round(colours::wall * 255.0f)));
}

} // namespace

} // namespace manafield::test
