// What the Rules menu does.
#pragma once

#include "app/input/editor.hpp"

namespace manafield::app {

void randomise(Editor& editor);
void mutate(Editor& editor);
void mixPolarities(Editor& editor);
void addPolarity(Editor& editor);
/// That of the selected row.
void removePolarity(Editor& editor);
void nextBrushPolarity(Editor& editor);

void copyRuleset(Editor& editor);
/// A mistake in the text changes nothing, and shows in the status line.
void pasteRuleset(Editor& editor, std::string_view text);

/// One value of a polarity, by its key in a scene file.
void setPolarity(Editor& editor, Polarity own, const std::string& key, const Value& value);

} // namespace manafield::app
