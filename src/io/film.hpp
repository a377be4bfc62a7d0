#pragma once

#include "io/image.hpp"
#include "io/output_file.hpp"

#include <sys/types.h>

#include <optional>
#include <span>

namespace manafield {

struct FilmShape {
    /// The world's shape within 1600 x 900 if empty.
    std::optional<glm::ivec2> size{};
    /// Per simulated second.
    double framesPerSecond = 30;
};

/// ffmpeg, started without a shell and fed through its standard input.
class Encoder {
public:
    /// Throws an error that says how to get ffmpeg if it is missing. `files` are those that the arguments name.
    Encoder(std::vector<std::string> arguments, std::span<const OutputFile* const> files);
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder();

    /// Both throw ffmpeg's own message if it fails.
    void feed(std::span<const std::uint8_t> bytes);
    void finish();

private:
    std::unique_ptr<FILE, int (*)(FILE*)> messages_;
    int input_ = -1;
    pid_t id_ = 0;
};

/// An .mp4 or .gif file, which appears only once it is whole.
class Film {
public:
    /// Throws an InputError for a file that cannot be written, or a size that its format cannot hold.
    Film(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond);

    void add(const Image& frame) { encoder_->feed(frame.pixels); }
    void commit();

private:
    std::vector<const OutputFile*> files() const;

    OutputFile file_;
    /// A GIF's palette is known only after its last frame. Until then the frames wait in a lossless film.
    std::optional<OutputFile> frames_;
    std::optional<OutputFile> palette_;
    std::optional<Encoder> encoder_;
};

} // namespace manafield
