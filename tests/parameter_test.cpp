// Parameters of every type, and the keys of --set.
#include "core/force_law.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/sections.hpp"
#include "sim/hash.hpp"
#include "sim/scene_keys.hpp"
#include <gmock/gmock.h>

namespace manafield::test {

namespace {

struct Element {
    std::string name;
    glm::vec3 colour{1};
    Interval size{1, 2};
    std::vector<std::string> prey;
    TableOf<double> push;
};

const auto elementParameters = std::to_array<Parameter<Element>>(
    {member<&Element::name>({.key = "name"}), member<&Element::colour>({.key = "colour"}),
     member<&Element::size>({.key = "size"}), member<&Element::prey>({.key = "prey"}),
     member<&Element::push>({.key = "push", .valid = {-1, 1}})});

Element elementFrom(const std::string& lines) {
    static constexpr std::array<Table, 1> tables{{{"element"}}};
    Element element;
    readInto<Element>(element, elementParameters,
                      TomlFile("[element]\n" + lines, "e.toml", tables).single("element"));
    return element;
}

TEST(Parameters, OfEveryTypeAreReadWrittenTypedAndHashedFromOneDeclaration) {
    const Element fire = elementFrom("name = 'a \"b\"'\ncolour = '#FF8000'\nsize = 3\nprey = ['wood', "
                                     "'oil']\npush = {Water = -0.1, fire = 1}");
    EXPECT_EQ(linesOf<Element>(elementParameters, fire),
              "name = \"a \\\"b\\\"\"\ncolour = \"#ff8000\"\nsize = [3, 3]\nprey = [\"wood\", \"oil\", ]\npush "
              "= { \"fire\" = 1, \"water\" = -0.1 }\n");
    const Element again = elementFrom(linesOf<Element>(elementParameters, fire));
    for (const Parameter<Element>& parameter : elementParameters) {
        const Value value = parameter.read(fire);
        EXPECT_TRUE(parameter.read(again) == value) << parameter.key;
        EXPECT_TRUE(parameter.accept(parameter.textOf(value)) == value) << parameter.key;
        Element changed;
        parameter.write(changed, value);
        EXPECT_NE(Hash().add<Element>(elementParameters, changed).bits(),
                  Hash().add<Element>(elementParameters, Element()).bits());
    }
}

TEST(Parameters, RefuseAValueOfTheWrongFormByLineAndKey) {
    for (const auto& mistake : {std::pair{"colour = 'red'", "e.toml:2: element.colour must be a colour"},
                                {"name = 5", "element.name must be text"},
                                {"size = [-1, 2]", "element.size must be a number from 0"},
                                {"prey = 7", "element.prey must be a list"},
                                {"push.water = 2", "element.push.water must be a number from -1 to 1"}})
        EXPECT_THAT([&] { elementFrom(mistake.first); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(mistake.second)));
}

TEST(SceneKeys, WriteWhatSetWritesIntoTheFile) {
    const std::string text =
        "fill = [{shape = 'disc', count = 5}]\nwall = [{x = 110, y = 110, width = 20, height = 60}]\n"
        "gizmo = [{kind = 'eater', x = 1, y = 1}, {kind = 'eater', x = 1, y = 1, target = 3, name = 'b'}]";
    for (const auto& [key, value] :
         std::initializer_list<std::pair<std::string, std::string>>{{"seed", "9"},
                                                                    {"rules.law", "power"},
                                                                    {"world.tile", "10"},
                                                                    {"view.trails", "on"},
                                                                    {"defaults.eater.target", "8"},
                                                                    {"fill.0.radius", "44"},
                                                                    {"wall.0.x", "310"},
                                                                    {"gizmo.B.x", "7"},
                                                                    {"gizmo.0.name", "a"}}) {
        Scene scene = readScene(text, "");
        const SceneKey found = SceneKey::find(scene, key);
        found.write(scene, found.parameter.accept(value));
        EXPECT_TRUE(found.read(scene) == found.parameter.accept(value)) << key;
        EXPECT_EQ(sceneText(scene, {}),
                  sceneText(readScene(text, "", std::array{std::string(key).append("=").append(value)}), {}))
            << key;
    }
}

TEST(Laws, AgreeWithThemselves) {
    for (const LawKind& kind : lawKinds()) {
        const LawShape shape{kind.hasFalloff ? 2.5 : 0, kind.beginsAtCore ? 0.25 : 0};
        LawValue highest;
        for (int step = 0; step < 64; ++step) {
            const LawValue value = kind.exactAt(step / 16.0, shape);
            highest = {std::max(highest.force, value.force), std::max(highest.slope, value.slope)};
        }
        EXPECT_DOUBLE_EQ(highest.force, 1) << kind.name;
        EXPECT_DOUBLE_EQ(highest.slope, 1) << kind.name;
        EXPECT_LE(kind.exactAt(1.001 * kind.reach(7), shape).force, std::exp(-7)) << kind.name;
        for (const double x : {0.3, 1.7, 4.0}) {
            const LawExponents estimated = estimatedExponents(kind, x, shape);
            const LawExponents given = kind.exponentsAt ? kind.exponentsAt(x, shape) : estimated;
            EXPECT_NEAR(given.force, estimated.force, 1e-4) << kind.name;
            EXPECT_NEAR(given.bend, estimated.bend, 1e-4) << kind.name;
            EXPECT_NEAR(given.slope, estimated.slope, 1e-4) << kind.name;
        }
    }
}

} // namespace

} // namespace manafield::test
