#pragma once

#include <span>
#include <string_view>

namespace manafield {

/// A file compiled into the program by cmake/embed.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

std::span<const EmbeddedFile> embeddedShaders();
std::span<const EmbeddedFile> embeddedScenes();
std::span<const EmbeddedFile> embeddedEffects();
std::span<const EmbeddedFile> embeddedFonts();

} // namespace manafield
