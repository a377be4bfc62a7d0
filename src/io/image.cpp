#include "io/image.hpp"

#include "core/errors.hpp"
#include "core/file.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

namespace manafield {

Image readImage(const std::filesystem::path& path, int channels) {
    const std::string file = readFile(path, 4 * mostPixels);
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const auto length = static_cast<int>(file.size());
    Image image{.pixels = {}, .channels = channels};
    int stored = 0;
    if (stbi_info_from_memory(bytes, length, &image.size.x, &image.size.y, &stored) == 0)
        throw InputError(fmt::format("{} is not a PNG, JPEG, BMP, GIF or TGA picture of at most {} pixels",
                                     path.string(), withSeparators(mostPixels)));
    if (std::abs(1.0 * image.size.x * image.size.y) > mostPixels)
        throw InputError(fmt::format("{} has more than {} pixels", path.string(), withSeparators(mostPixels)));
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, length, &image.size.x, &image.size.y, &stored, channels), stbi_image_free);
    if (!pixels)
        throw InputError(fmt::format("the picture {} is damaged", path.string()));
    image.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{channels} * image.size.x * image.size.y);
    return image;
}

std::shared_ptr<const Stencil> readStencil(const std::filesystem::path& path) {
    const std::string absolute = std::filesystem::absolute(path).string();
    requirePlainText("a picture's path", absolute);
    const Image image = readImage(path, 2);
    std::vector<std::uint8_t> brightness(image.pixels.size() / 2);
    for (std::size_t i = 0; i < brightness.size(); ++i)
        brightness[i] = static_cast<std::uint8_t>(image.pixels[2 * i] * image.pixels[2 * i + 1] / 255);
    return std::make_shared<const Stencil>(absolute, image.size, std::move(brightness));
}

void writePng(const std::filesystem::path& path, const Image& image) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &png, image.size.x, image.size.y, image.channels, image.pixels.data(),
                               0) == 0)
        throw std::bad_alloc();
    writeFile(path, png);
}

} // namespace manafield
