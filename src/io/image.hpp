#pragma once

#include "sim/density_image.hpp"

#include <filesystem>
#include <memory>

namespace manafield {

/// Rows of bytes, from the top.
struct Image {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> pixels;
    /// Grey, grey and alpha, RGB or RGBA.
    int channels = 3;
};

/// A PNG, JPEG, BMP, GIF or TGA file, turned upright and converted to this many channels. Throws an InputError.
Image readImage(const std::filesystem::path& path, int channels);
/// What is transparent is neither bright nor dark. Where the shades say nothing, the opacity stands for them.
std::shared_ptr<const DensityImage> readDensityImage(const std::filesystem::path& path);
void writePng(const std::filesystem::path& path, const Image& image);

} // namespace manafield
