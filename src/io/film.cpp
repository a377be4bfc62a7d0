#include "io/film.hpp"

#include "core/errors.hpp"
#include "io/catalogue.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace manafield {

namespace {

/// With the prefix, ffmpeg takes no name for an option, a protocol or a pattern.
std::string urlOf(const OutputFile& file) {
    return "file:" + file.part().path().string();
}

} // namespace

Encoder::Encoder(std::vector<std::string> arguments, std::span<const OutputFile* const> files)
    : messages_(std::tmpfile(), std::fclose) {
    // Without -xerror, ffmpeg 5 exits with 0 when the disk fills up at the end of a film.
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"});
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        words.push_back(argument.data());
    words.push_back(nullptr);

    std::array<int, 2> ends{}; // a socket and not a pipe, because send() can fail without a SIGPIPE
    if (!messages_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot start ffmpeg");
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&streams, fileno(messages_.get()), stream);
    for (const OutputFile* file : files) // onto itself, a descriptor stays open in the child
        posix_spawn_file_actions_adddup2(&streams, file->part().descriptor(), file->part().descriptor());
    // A signal that ends our run may go to ffmpeg as well. It has to finish the film, and stops with its input.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM})
        sigaddset(&blocked, signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawnp(&id_, words.front(), &streams, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[0]);
    input_ = ends[1];
    if (error != 0) {
        close(input_);
        throw std::runtime_error(
            fmt::format("a film needs the ffmpeg program ({}). On Debian: sudo apt install ffmpeg",
                        std::generic_category().message(error)));
    }
}

Encoder::~Encoder() {
    if (id_ == 0)
        return;
    close(input_);
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Encoder::feed(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno != EINTR) {
            finish();
            throw std::runtime_error("ffmpeg stopped before the film's end");
        }
    }
}

void Encoder::finish() {
    close(std::exchange(input_, -1));
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    if (status == 0)
        return;
    constexpr long mostQuoted = 600; // from the end, where the cause is
    std::string message(mostQuoted, '\0');
    if (std::fseek(messages_.get(), -mostQuoted, SEEK_END) != 0)
        std::rewind(messages_.get());
    message.resize(std::fread(message.data(), 1, message.size(), messages_.get()));
    message.erase(message.find_last_not_of('\n') + 1);
    throw std::runtime_error(message.empty() ? "ffmpeg failed without a message" : "ffmpeg failed: " + message);
}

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
        frames_.emplace(path.string() + ".frames");
        palette_.emplace(path.string() + ".palette");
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
    encoder_.emplace(std::move(arguments), files());
}

std::vector<const OutputFile*> Film::files() const {
    if (frames_ && palette_)
        return {&file_, &*frames_, &*palette_};
    return {&file_};
}

void Film::commit() {
    encoder_->finish();
    if (frames_ && palette_)
        Encoder({"-f", "nut", "-i", urlOf(*frames_), "-f", "png_pipe", "-i", urlOf(*palette_), "-lavfi",
                 "paletteuse=dither=none", "-f", "gif", urlOf(file_)},
                files())
            .finish();
    file_.commit();
}

} // namespace manafield
