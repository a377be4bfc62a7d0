#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace manafield {

/// Rows of RGB bytes, from the top.
struct Image {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> pixels;
};

void writePng(const std::filesystem::path& path, const Image& image);

} // namespace manafield
