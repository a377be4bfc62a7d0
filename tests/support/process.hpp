#pragma once

#include <nlohmann/json.hpp>
#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace manafield::test {

/// Removed with all that it holds. Its name has a space and an accent, as users' folders do.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    void write(const std::string& name, std::string_view text) const;
    std::string read(const std::string& name) const;
    bool has(const std::string& name) const { return std::filesystem::exists(path_ / name); }
    /// Of the files and folders directly in it, or in one of its folders.
    std::vector<std::string> names(const std::string& inside = "") const;
    /// Its width, height and frames, such as "160,120,10\n".
    std::string describeFilm(const std::string& name) const;
    /// Writes the built-in shaders under shaders/.
    void copyShaders() const;
    /// Throws if the text is not in the file.
    void replace(const std::string& name, std::string_view from, std::string_view to) const;

private:
    std::filesystem::path path_;
};

using Words = std::vector<std::string>;

struct Finished {
    /// Negative for a signal.
    int code;
    std::string out;
    std::string err;

    nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// A program running in a folder, on a display or with none. It is killed if nobody waits for it.
class Process {
public:
    Process(const Words& command, const std::filesystem::path& folder, const std::string& display = "");
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    std::string out() const { return streams_.read("out"); }
    std::string err() const { return streams_.read("err"); }
    Finished wait();

private:
    ScratchFolder streams_;
    pid_t id_ = 0;
};

std::filesystem::path besideTests(const std::string& name);
/// The command, with tests/mock_gpu in place of the GPU.
Words onMockGpu(const Words& command, const std::string& name = "Mock GPU");

/// The manafield beside the test program, with these arguments.
Words manafield(const Words& arguments);

/// Polls until the condition holds. Throws after five minutes.
void await(const std::string& what, const std::function<bool()>& condition);

} // namespace manafield::test
