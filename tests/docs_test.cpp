// The docs' reference tables are made from the parameter tables. Set MANAFIELD_UPDATE_DOCS=1 to write them
// anew.
#include "app/input/actions.hpp"
#include "app/input/settings.hpp"
#include "core/polarity_keys.hpp"
#include "io/catalogue.hpp"
#include "io/effect.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"
#include "sim/events.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace manafield::test {

namespace {

template <class Owner>
std::string tableOf(Parameters<Owner> parameters, const Owner& standard) {
    std::string table = "| key | default | unit | allowed | meaning |\n| --- | --- | --- | --- | --- |\n";
    for (const Parameter<Owner>& parameter : parameters) {
        const Value value = parameter.namesPolarity && parameter.read(standard) == Value("")
                                ? Value("the first")
                                : parameter.read(standard);
        const auto* number = std::get_if<double>(&value);
        table += fmt::format("| `{}` | {} | {} | {} | {} |\n", parameter.key,
                             number ? parameter.describe(*number) : parameter.textOf(value), parameter.unit,
                             parameter.describeAllowed(), parameter.help);
    }
    return table;
}

void expectBlock(const std::string& page, const std::string& name, const std::string& right) {
    const std::filesystem::path path = std::filesystem::path(MANAFIELD_SOURCE_FOLDER) / "docs" / page;
    std::string text = readFile(path, 1'000'000);
    const std::string opening = fmt::format("<!-- generated: {} -->\n", name);
    ASSERT_NE(text.find(opening), std::string::npos) << page << " lacks " << opening;
    const std::size_t begin = text.find(opening) + opening.size();
    const std::size_t length = text.find("<!-- end -->", begin) - begin;
    if (std::getenv("MANAFIELD_UPDATE_DOCS")) {
        OutputFile file(path);
        file.write(text.replace(begin, length, right));
        file.commit();
    } else {
        EXPECT_EQ(text.substr(begin, length), right) << "run again with MANAFIELD_UPDATE_DOCS=1";
    }
}

TEST(Docs, ListEveryRule) {
    expectBlock("rules.md", "rules", tableOf(ruleParameters(), Rules()));
}

TEST(Docs, ListEveryKeyOfAPolarity) {
    constexpr std::array defaults{"",
                                  "its place in the list, from 1",
                                  "from a palette that colour-blind people can tell apart",
                                  "1 for its own, 0 for the rest",
                                  "no entries",
                                  "0",
                                  "none"};
    std::string table = "| key | default | unit | allowed | meaning |\n| --- | --- | --- | --- | --- |\n";
    for (std::size_t row = 0; const ParameterInfo& key : polarityParameters())
        table += fmt::format("| `{}` | {} | {} | {} | {} |\n", key.key, defaults.at(row++), key.unit,
                             key.describeAllowed(), key.help);
    expectBlock("rules.md", "polarity", table);
}

TEST(Docs, ListEveryKeyOfATerrain) {
    Terrain terrain;
    expectBlock("terrain.md", "terrain", tableOf(terrainParameters(), terrain[terrain.add("first")]));
}

TEST(Docs, ListEveryGizmo) {
    std::string text;
    for (const GizmoKind& kind : gizmoKinds()) {
        text += fmt::format("\n### {}\n\n{} Key{}: `{}`.\n\n{}", kind.name, kind.help,
                            kind.polar() ? "s, for the brush's two polarities" : "",
                            fmt::join(kind.keys, "`, `"), tableOf<Gizmo>(kind.parameters, *AnyGizmo(kind)));
        text += kind.live.empty() ? "" : "\nIt reports:\n\n";
        for (const Parameter<Gizmo>& value : kind.live)
            if (!value.help.empty())
                text += fmt::format("- `{}`: {}\n", value.key, value.help);
    }
    expectBlock("gizmos.md", "gizmos", text + "\n");
}

TEST(Docs, ListEveryKeySettingAndOverlay) {
    std::string table = "| key | does | name |\n| --- | --- | --- |\n";
    for (const app::Action& action : app::actions())
        table += fmt::format("| {} | {} | `{}` |\n",
                             action.defaultKey == "none" ? "" : fmt::format("`{}`", action.defaultKey),
                             action.label, action.name);
    expectBlock("controls.md", "keys", table);
    expectBlock("controls.md", "settings", tableOf(app::settingParameters(), app::Settings()));
    expectBlock("scenes.md", "view", tableOf(overlayParameters(), Overlays()));
}

TEST(Docs, ShowTheExamplesAsTheyAreAndListEveryEvent) {
    for (const auto& [name, language] : {std::pair{"wizard.cpp", "cpp"},
                                         {"wizard.c", "c"},
                                         {"wizard.py", "python"},
                                         {"CMakeLists.txt", "cmake"}})
        expectBlock("library.md", name,
                    fmt::format("```{}\n{}```\n", language,
                                readFile(std::filesystem::path(MANAFIELD_SOURCE_FOLDER) / "examples" / name,
                                         largestText)));
    std::string table = "| event | when |\n| --- | --- |\n";
    for (const EventInfo& event : eventKinds())
        table += fmt::format("| `{}` | {} |\n", event.name, event.help);
    expectBlock("library.md", "events", table);
}

TEST(Docs, ListEveryKeyOfAnEffect) {
    expectBlock("effects.md", "effect", tableOf(effectParameters(), Effect()));
    expectBlock("effects.md", "sprite", tableOf(stripParameters(), Strip()));
}

TEST(Docs, ListEveryBuiltInScene) {
    std::string table = "| name | what it shows |\n| --- | --- |\n";
    for (const BuiltInScene& scene : builtInScenes())
        table += fmt::format("| `{}` | {}{} |\n", scene.name, scene.workload ? "Workload: " : "",
                             openScene(scene.name).description);
    expectBlock("scenes.md", "scenes", table);
}

} // namespace

} // namespace manafield::test
