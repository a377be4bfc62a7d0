#pragma once

#include "io/fill_files.hpp"
#include "io/toml_file.hpp"
#include "sim/scene.hpp"

namespace manafield {

inline constexpr int sceneFormat = 1;

std::span<const Table> sceneTables();

/// One --set. Throws an InputError that names it.
void applySetting(Scene& scene, const Entry& setting);

/// What the text leaves out stays as in `present`, unless it is a whole scene: one with a fill or a gizmo.
/// Throws an InputError that names the origin.
Rules readRuleset(std::string_view text, const std::string& origin, const Rules& present);

/// Each of `settings` is a KEY=VALUE that overrides the text. A mistake throws an InputError that names the
/// origin, the line and the key. With no source, pictures and tables are files, and their paths start at the
/// origin's folder.
Scene readScene(std::string_view text, const std::string& origin, std::span<const std::string> settings = {},
                const std::optional<FillSource>& source = {});

} // namespace manafield
