// The [rules] and [[polarity]] tables of a scene, both ways.
#pragma once

#include "core/rules.hpp"
#include "io/toml_file.hpp"

namespace manafield {

/// What the document leaves out stays as in `rules`. Whether the rules suit one another is not checked yet,
/// because a setting may still change them.
Rules readRules(const TomlFile& document, Rules rules = {});

/// Throws an InputError that points into the document.
void requireSound(const Rules& rules, const TomlFile& document);

/// `complete` also writes what equals a default.
std::string rulesetText(const Rules& rules, bool complete = false);

} // namespace manafield
