#include "io/image.hpp"

#include "io/output_file.hpp"

#include <stb_image_write.h>

namespace manafield {

void writePng(const std::filesystem::path& path, const Image& image) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 3, image.pixels.data(), 0) == 0)
        throw std::bad_alloc();
    OutputFile file(path);
    file.write(png);
    file.commit();
}

} // namespace manafield
