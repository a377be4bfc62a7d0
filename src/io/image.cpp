#include "io/image.hpp"

#include "core/errors.hpp"
#include "core/parameter.hpp"
#include "io/orientation.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

namespace manafield {

namespace {

/// A picture file that is of a known format and not too large.
class PictureFile {
public:
    explicit PictureFile(const std::filesystem::path& path)
        : name_(utf8Of(path)), file_(readFile(path, 8 * mostPixels)) {
        const bool png = file_.starts_with("\x89PNG");
        const bool jpeg = file_.starts_with("\xFF\xD8");
        // A TGA has no signature. Its second byte is 0 or 1, unlike that of stb's other formats, which stb does
        // not decode safely.
        const bool tga = file_.size() > 1 && (file_[1] == 0 || file_[1] == 1);
        glm::ivec2 size(0);
        int channels = 0;
        if (!(png || jpeg || tga || file_.starts_with("BM") || file_.starts_with("GIF8")) ||
            stbi_info_from_memory(bytes(), length(), &size.x, &size.y, &channels) == 0)
            throw InputError(fmt::format("{} is not a PNG, JPEG, BMP, GIF or TGA picture of at most {} pixels",
                                         name_, withSeparators(mostPixels)));
        if (std::abs(1.0 * size.x * size.y) > mostPixels)
            throw InputError(fmt::format("{} has more than {} pixels", name_, withSeparators(mostPixels)));
        orientation_ = png ? orientationOfPng(file_) : jpeg ? orientationOfJpeg(file_) : Orientation();
    }

    bool has16Bits() const { return stbi_is_16_bit_from_memory(bytes(), length()) != 0; }

    /// The upright size and samples. `load` is stb's function for that kind of sample.
    template <class Sample>
    std::pair<glm::ivec2, std::vector<Sample>>
    decode(Sample* (*load)(const stbi_uc*, int, int*, int*, int*, int), int channels) const {
        glm::ivec2 stored(0);
        int storedChannels = 0;
        const std::unique_ptr<Sample, void (*)(void*)> pixels(
            load(bytes(), length(), &stored.x, &stored.y, &storedChannels, channels), stbi_image_free);
        if (!pixels)
            throw InputError(fmt::format("the picture {} is damaged", name_));
        const glm::ivec2 size = orientation_.uprightSize(stored);
        const auto step = static_cast<std::size_t>(channels);
        std::vector<Sample> samples(step * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
        Sample* next = samples.data();
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                next = std::copy_n(pixels.get() + step * orientation_.storedIndex({x, y}, stored), step, next);
        return {size, std::move(samples)};
    }

private:
    const stbi_uc* bytes() const { return reinterpret_cast<const stbi_uc*>(file_.data()); }
    int length() const { return static_cast<int>(file_.size()); }

    std::string name_;
    std::string file_;
    Orientation orientation_;
};

/// From pairs of grey and opacity.
template <class Sample>
std::vector<std::uint8_t> weightsOf(const std::vector<Sample>& samples, bool inverted) {
    constexpr std::uint32_t full = std::numeric_limits<Sample>::max();
    std::vector<std::uint8_t> weights(samples.size() / 2);
    const auto opacityAt = [&](std::size_t i) { return std::uint32_t{samples[2 * i + 1]}; };
    const auto shadeAt = [&](std::size_t i) {
        return (inverted ? full - samples[2 * i] : samples[2 * i]) * opacityAt(i) / full;
    };
    std::uint32_t strongest = 0;
    Interval opacity{full, 0};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        strongest = std::max(strongest, shadeAt(i));
        opacity = {std::min<double>(opacity.low, opacityAt(i)), std::max<double>(opacity.high, opacityAt(i))};
    }
    // Nobody sees shades under 1/32, and black that has been compressed or converted is seldom exact.
    const bool byOpacity = opacity.low < opacity.high && strongest < opacity.high / 32;
    // Instruments use few of their 16 bits. Only proportions count, so the strongest pixel can have all 8.
    const auto top =
        static_cast<std::uint32_t>(full == 255 ? full : std::max(byOpacity ? opacity.high : strongest, 1.0));
    for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = static_cast<std::uint8_t>(((byOpacity ? opacityAt(i) : shadeAt(i)) * 255 + top / 2) / top);
    return weights;
}

} // namespace

Image readImage(const std::filesystem::path& path, int channels) {
    auto [size, pixels] = PictureFile(path).decode(stbi_load_from_memory, channels);
    return {size, std::move(pixels), channels};
}

std::shared_ptr<const DensityImage> readDensityImage(const std::filesystem::path& path) {
    const std::string absolute = utf8Of(std::filesystem::absolute(path));
    requirePlainText("a picture's path", absolute);
    const PictureFile file(path);
    const auto pictureBy = [&](auto load) {
        const auto [size, samples] = file.decode(load, 2);
        return std::make_shared<const DensityImage>(
            DensityImage::of(absolute, size, weightsOf(samples, false), weightsOf(samples, true)));
    };
    return file.has16Bits() ? pictureBy(stbi_load_16_from_memory) : pictureBy(stbi_load_from_memory);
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
