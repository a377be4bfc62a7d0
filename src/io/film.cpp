#include "io/film.hpp"

#include "core/errors.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

/// With the prefix, ffmpeg takes no name for an option, a protocol or a pattern.
std::string urlOf(const OutputFile& file) {
    return "file:" + utf8Of(file.part().path());
}

} // namespace

Film::Film(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond) : file_(path) {
    std::vector<std::string> arguments{"-f",
                                       "rawvideo",
                                       "-pixel_format",
                                       "rgb24",
                                       "-video_size",
                                       fmt::format("{}x{}", size.x, size.y),
                                       "-framerate",
                                       fmt::to_string(framesPerSecond),
                                       "-i",
                                       "pipe:0"};
    if (extensionOf(path) == ".gif") {
        constexpr double quickest = 50; // browsers show a frame of under 2/100 s for 1/10 s
        if (framesPerSecond > quickest)
            throw InputError(fmt::format("a .gif plays at most {} frames a second", quickest));
        frames_.emplace(utf8Of(path) + ".frames");
        palette_.emplace(utf8Of(path) + ".palette");
        arguments.insert(arguments.end(),
                         {"-c:v", "ffvhuff", "-f", "nut", urlOf(*frames_), "-vf", "palettegen=96", "-c:v",
                          "png", "-f", "image2pipe", urlOf(*palette_)});
    } else {
        if (size.x % 2 != 0 || size.y % 2 != 0)
            throw InputError(fmt::format("an .mp4 needs an even width and height, not {}x{}", size.x, size.y));
        arguments.insert(arguments.end(), {"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709",
                                           "-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-pix_fmt",
                                           "yuv420p", "-movflags", "+faststart", "-f", "mp4", urlOf(file_)});
    }
    startEncoder(std::move(arguments));
}

void Film::startEncoder(std::vector<std::string> arguments) {
    // Without -xerror, ffmpeg 5 exits with 0 when the disk fills up at the end of a film.
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"});
    std::vector<const OutputFile*> files{&file_};
    if (frames_ && palette_)
        files.insert(files.end(), {&*frames_, &*palette_});
    try {
        encoder_.emplace(std::move(arguments), files);
    } catch (const std::system_error& error) {
        throw std::runtime_error(
            fmt::format("a film needs the ffmpeg program ({}). On Debian: sudo apt install ffmpeg",
                        error.code().message()));
    }
}

void Film::commit() {
    encoder_->finish();
    if (frames_ && palette_) {
        startEncoder({"-f", "nut", "-i", urlOf(*frames_), "-f", "png_pipe", "-i", urlOf(*palette_), "-lavfi",
                      "paletteuse=dither=none", "-f", "gif", urlOf(file_)});
        encoder_->finish();
    }
    file_.commit();
}

} // namespace manafield
