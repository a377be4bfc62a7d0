#pragma once

#include "io/image.hpp"
#include "platform/child_process.hpp"

#include <optional>
#include <span>

namespace manafield {

struct FilmShape {
    /// The world's shape within 1600 x 900 if empty.
    std::optional<glm::ivec2> size{};
    /// Per simulated second.
    double framesPerSecond = 30;
};

/// An .mp4 or .gif file, which appears only once it is whole.
class Film {
public:
    /// Throws an InputError for a file that cannot be written, or a size that its format cannot hold.
    Film(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond);

    void add(const Image& frame) { encoder_->feed(frame.pixels); }
    void commit();

private:
    void startEncoder(std::vector<std::string> arguments);

    OutputFile file_;
    /// A GIF's palette is known only after its last frame. Until then the frames wait in a lossless film.
    std::optional<OutputFile> frames_;
    std::optional<OutputFile> palette_;
    std::optional<ChildProcess> encoder_;
};

} // namespace manafield
