#include "app/input/ruleset_actions.hpp"
#include "core/errors.hpp"
#include "core/polarity_keys.hpp"
#include "io/ruleset_text.hpp"
#include "io/scene_reader.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

std::string undoHint(const Editor& editor) {
    return editor.settings.keys.withKey("Undo goes back", "undo") + '.';
}

} // namespace

void randomise(Editor& editor) {
    const UseRuleset command =
        randomised(editor.document.state(), editor.ui.generator, KeyedRandom(++editor.ui.draws));
    editor.document.edit(command, "randomise");
    editor.ui.tab = Tab::table;
    editor.status.say(fmt::format("New rules for {} polarities. {}", command.rules.polarities.size(),
                                  editor.document.state().census.total() < 100
                                      ? "They need more particles, so paint some."
                                      : undoHint(editor)));
}

void mutate(Editor& editor) {
    editor.document.edit(SetRules{mutated(editor.document.scene().rules, KeyedRandom(++editor.ui.draws))},
                         "mutate");
    editor.ui.tab = Tab::table;
    editor.status.say("Some pushes have changed. " + undoHint(editor));
}

void mixPolarities(Editor& editor) {
    editor.document.edit(UseRuleset{editor.document.scene().rules, inPlace(editor.polarities()), true}, "mix");
}

void addPolarity(Editor& editor) {
    editor.attempt([&] {
        const std::string name = editor.polarities().freeName();
        const UseRuleset command = UseRuleset::adding(editor.document.scene(), name);
        editor.document.edit(command, "add a polarity");
        editor.ui.pair.front() = editor.ui.brush.front() = command.rules.polarities.all().back();
        editor.status.say(
            fmt::format("The brush now paints '{}'. Or press Mix, to give it a share of the particles.", name));
    });
}

void removePolarity(Editor& editor) {
    editor.attempt([&] {
        const Polarity gone = editor.inTable(editor.ui.pair.front());
        const std::string name = editor.polarities()[gone].name;
        editor.document.edit(UseRuleset::removing(editor.document.scene(), gone), "remove " + name);
        editor.status.say(fmt::format(
            "Removed '{}', with its particles and the fills, gizmos and reactions that named it. {}", name,
            undoHint(editor)));
    });
}

void nextBrushPolarity(Editor& editor) {
    for (Polarity& held : editor.ui.brush)
        held = editor.polarities().after(held);
    editor.status.say(fmt::format("The left button paints {}, and the right one {}.",
                                  editor.polarities()[editor.polarityOf(Hand::left)].name,
                                  editor.polarities()[editor.polarityOf(Hand::right)].name));
}

void copyRuleset(Editor& editor) {
    editor.ui.copied = rulesetText(editor.document.scene().rules, true).substr(1);
    editor.status.say("Copied the ruleset as text. It can be pasted here, or into a scene file.");
}

void pasteRuleset(Editor& editor, std::string_view text) {
    editor.attempt([&] {
        const Rules rules = readRuleset(text, "the clipboard", editor.document.scene().rules);
        editor.document.edit(UseRuleset::of(editor.document.scene(), rules), "paste the ruleset");
        editor.status.say("Pasted a ruleset. " + undoHint(editor));
    });
}

void setPolarity(Editor& editor, Polarity own, const std::string& key, const Value& value) {
    editor.attempt([&] {
        Rules rules = editor.document.scene().rules;
        const PolarityKey found = PolarityKey::find(rules.polarities, own, key);
        found.write(rules.polarities, found.parameter.accept(value));
        editor.document.edit(SetRules{rules}, std::string(found.parameter.key));
    });
}

} // namespace manafield::app
