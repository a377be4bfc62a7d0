// The polarities: how they push and meet, and each one's name, colour and lifetime.
#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/input/ruleset_actions.hpp"
#include "app/panels/panel.hpp"
#include "core/polarity_keys.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawDiscovery(Editor& editor) {
    const Keymap& keys = editor.settings.keys;
    gui::ButtonLine button(3);
    if (button("Randomise",
               keys.withKey("A new table under Particle Life's rules, scaled to this density", "randomise")))
        action("randomise").perform(editor);
    if (button("Mutate", keys.withKey("Change some of the pushes a little", "mutate")))
        action("mutate").perform(editor);
    ImGui::SameLine(0, gui::scaled(4));
    ImGui::SetNextItemWidth(-1);
    if (const auto generator =
            gui::dropDown("generator", generatorNames, static_cast<std::size_t>(editor.ui.generator)))
        editor.ui.generator = static_cast<Generator>(*generator);
    gui::tooltip("The kind of table that Randomise makes");
}

void drawTableButtons(Editor& editor) {
    const Keymap& keys = editor.settings.keys;
    gui::ButtonLine button(5);
    if (button("Add", "Add a polarity. It pushes only its own kind, and has no particles yet"))
        addPolarity(editor);
    if (button("Remove",
               fmt::format("Remove {}, with its particles and the fills, gizmos and reactions that name it",
                           editor.polarities()[editor.inTable(editor.ui.pair.front())].name)))
        removePolarity(editor);
    if (button("Mix", "Share the particles evenly among all polarities, now and at a restart"))
        action("mix").perform(editor);
    if (button("Copy", keys.withKey("Copy the whole ruleset as text", "copy_ruleset")))
        action("copy_ruleset").perform(editor);
    if (button("Paste",
               keys.withKey("Take the ruleset from copied text, or from a whole scene", "paste_ruleset")))
        action("paste_ruleset").perform(editor);
}

/// `standard` is what its reset button gives. With none, there is no such button.
void drawKey(Editor& editor, Polarity own, const std::string& key, const std::optional<Value>& standard = {}) {
    const PolarityTable& table = editor.polarities();
    const PolarityKey found = PolarityKey::find(table, own, key);
    ParameterRow row{.parameter = found.parameter,
                     .value = found.read(table),
                     .standard = standard.value_or(found.read(table)),
                     .polarities = &table};
    row.emptyWord = row.name == "meets" ? "no change" : "";
    row.enabled = row.name != "becomes" || table[own].lifetime > 0;
    if (const std::optional<Value> value = row.draw(editor.status))
        setPolarity(editor, own, key, *value);
}

} // namespace

void drawTableTab(Editor& editor) {
    drawDiscovery(editor);
    drawTableButtons(editor);
    drawMatrices(editor);
    drawForceCurve(editor);

    const Polarity own = editor.inTable(editor.ui.pair.front());
    const Polarity other = editor.inTable(editor.ui.pair.back());
    const std::string otherName = editor.polarities()[other].name;
    // So that text which is still being typed cannot land in another polarity.
    ImGui::PushID(static_cast<int>(shared::mostPolarities * indexOf(own) + indexOf(other)));
    drawKey(editor, own, "push." + otherName, 0.0);
    drawKey(editor, own, "meets." + otherName, "");
    ImGui::Separator();
    drawKey(editor, own, "name");
    drawKey(editor, own, "colour");
    drawKey(editor, own, "lifetime", 0.0);
    drawKey(editor, own, "becomes");
    ImGui::PopID();
}

} // namespace manafield::app
