// The library's calls that take keys and values as text.
#include <gmock/gmock.h>
#include <manafield/manafield.hpp>

namespace manafield::test {

namespace {

class LibraryText : public testing::Test {
protected:
    mf::Simulation field =
        *mf::Simulation::fromText("gizmo = [{kind = 'probe', x = 800, y = 9, name = 'St. Elmo'}]");
    std::uint64_t emitter = *field.addGizmo("emitter", 5, 5);
};

TEST_F(LibraryText, PolarityHasOneSpellingAndTheNumericCallsNameIt) {
    const mf::Result<double> read = field.gizmo(emitter, "polarity");
    for (const mf::Status& refused :
         {field.setGizmo(emitter, "polarity", MF_POSITIVE), field.setGizmo(emitter, "Polarity", 0),
          static_cast<const mf::Status&>(read)}) {
        EXPECT_EQ(refused.code, MF_BAD_INPUT);
        EXPECT_THAT(refused.error, testing::HasSubstr("mf_set_gizmo_text"));
    }
    EXPECT_EQ(*field.gizmoText(emitter, "polarity"), "positive");
    EXPECT_TRUE(field.setGizmoText(emitter, "polarity", "Negative"));
    EXPECT_EQ(*field.gizmoText(emitter, "polarity"), "negative");
    field.step(60);
    EXPECT_EQ(field.info().positive, 0);
    EXPECT_GT(field.info().negative, 0);
}

TEST_F(LibraryText, SetsWhatSetDoes) {
    for (const auto& [key, text] : {std::pair{"rules.law", "power"},
                                    {"Rules.Inertia", "on"},
                                    {"world.width", "3200"},
                                    {"defaults.eater.target", "7"},
                                    {"gizmo.st. elmo.radius", " 12.3456789 "},
                                    {"gizmo.1.name", "Spring"},
                                    {"gizmo.spring.rate", "1e2"}})
        EXPECT_EQ(field.set(key, text).error, "");
    EXPECT_EQ(*field.rule("law"), 1);
    EXPECT_EQ(*field.rule("inertia"), 1);
    EXPECT_EQ(*field.gizmo(0, "x"), 1600);
    EXPECT_EQ(*field.gizmoText(0, "radius"), "12.3456789");
    EXPECT_EQ(*field.gizmo(*field.addGizmo("eater", 0, 0), "target"), 7);
    EXPECT_EQ(*field.gizmoText(emitter, "name"), "Spring");
    EXPECT_EQ(*field.gizmo(emitter, "rate"), 100);
}

TEST_F(LibraryText, AMistakeIsNamedAndChangesNothing) {
    const std::uint64_t before = *field.hash();
    for (const auto& [key, text, cause] : {std::tuple{"rules.rang", "1", "did you mean 'range'"},
                                           {"rules.range", "1,5", "not '1,5'"},
                                           {"gizmo.1.polarity", "1", "negative"},
                                           {"gizmo.1.name", "st. elmo", "another gizmo"},
                                           {"gizmo.2.rate", "1", "no gizmo '2'"},
                                           {"seed", "9", "running simulation"},
                                           {"", "", "a scene has no"}})
        EXPECT_THAT(field.set(key, text).error, testing::HasSubstr(cause));
    EXPECT_EQ(*field.hash(), before);
}

TEST(Formats, TheLibraryRefusesASettingThatCannotTakeEffectOnASave) {
    EXPECT_THAT(mf::Simulation::open(MANAFIELD_SOURCE_FOLDER "/tests/formats/save-1.mfsave",
                                     {.settings = {"fill.0.count=5"}})
                    .error,
                testing::HasSubstr("cannot take effect"));
}

} // namespace

} // namespace manafield::test
