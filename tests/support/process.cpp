#include "tests/support/process.hpp"

#include "core/profile.hpp"
#include "gl/shader_sources.hpp"
#include "platform/environment.hpp"
#include "platform/file.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace manafield::test {

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "manafield t\u00e9st XXXXXX";
    if (!mkdtemp(pattern.data()))
        throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void ScratchFolder::write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / (name + ".new"), std::ios::binary) << text;
    std::filesystem::rename(path_ / (name + ".new"), path_ / name); // a watching program never sees half a file
}

std::string ScratchFolder::read(const std::string& name) const {
    return readFile(path_ / name, 1'000'000'000);
}

std::vector<std::string> ScratchFolder::names(const std::string& inside) const {
    std::vector<std::string> all;
    std::error_code missing;
    for (const auto& file : std::filesystem::directory_iterator(path_ / inside, missing))
        all.push_back(file.path().filename());
    return all;
}

std::string ScratchFolder::describeFilm(const std::string& name) const {
    return Process({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                    "stream=width,height,nb_read_frames", "-of", "csv=p=0", "file:" + name},
                   path_)
        .wait()
        .out;
}

void ScratchFolder::copyShaders() const {
    for (const auto& [name, text] : gl::ShaderSources::builtIn().files)
        write("shaders/" + name, text);
}

void ScratchFolder::replace(const std::string& name, std::string_view from, std::string_view to) const {
    std::string text = read(name);
    write(name, text.replace(text.find(from), from.size(), to));
}

Process::Process(const Words& command, const std::filesystem::path& folder, const std::string& display) {
    Words words{"env",
                "-C",
                folder,
                "-u",
                "WAYLAND_DISPLAY",
                "DISPLAY=" + display,
                "XDG_SESSION_TYPE=x11",
                "XDG_CONFIG_HOME=" + (folder / "config").string(),
                "XDG_CACHE_HOME=" + (folder / "cache").string(),
                "MESA_SHADER_CACHE_DIR=" + cacheFolder().parent_path().string(),
                "XDG_STATE_HOME=" + (folder / "state").string()};
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments;
    for (std::string& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [stream, name] : {std::pair{STDOUT_FILENO, "out"}, {STDERR_FILENO, "err"}}) {
        streams_.write(name, "");
        posix_spawn_file_actions_addopen(&actions, stream, (streams_.path() / name).c_str(), O_WRONLY, 0);
    }
    const int error = posix_spawnp(&id_, "env", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
    if (id_ == 0)
        return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    kill(id_, number);
}

Finished Process::wait() {
    int status = 0;
    await("a process to end", [&] { return waitpid(id_, &status, WNOHANG) != 0; });
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out(), err()};
}

std::filesystem::path besideTests(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Words onMockGpu(const Words& command, const std::string& name) {
    // The path is split at spaces, and the search path is not.
    Words words{"env", "MOCK_GPU=" + name, "LD_PRELOAD=libmock_gpu.so " + environmentValue("LD_PRELOAD"),
                "LD_LIBRARY_PATH=" + besideTests("").string()};
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

Words manafield(const Words& arguments) {
    Words command{besideTests("manafield")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

void await(const std::string& what, const std::function<bool()>& condition) {
    for (const Stopwatch waited; !condition(); std::this_thread::sleep_for(std::chrono::milliseconds(3)))
        if (waited.seconds() > 300)
            throw std::runtime_error("gave up waiting for " + what);
}

} // namespace manafield::test
