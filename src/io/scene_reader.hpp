#pragma once

#include "io/fill_files.hpp"
#include "io/toml_file.hpp"
#include "sim/scene.hpp"

namespace manafield {

inline constexpr int sceneFormat = 1;

std::span<const Table> sceneTables();

/// One --set. Throws an InputError that names it.
void applySetting(Scene& scene, const Entry& setting);

/// From the text of a scene, whose other tables are passed over. Throws an InputError that names the origin.
Rules readRuleset(std::string_view text, const std::string& origin);

/// Each of `settings` is a KEY=VALUE that overrides the text. A mistake throws an InputError that names the
/// origin, the line and the key. With no source, pictures and tables are files, and their paths start at the
/// origin's folder.
Scene readScene(std::string_view text, const std::string& origin, std::span<const std::string> settings = {},
                const std::optional<FillSource>& source = {});

} // namespace manafield
