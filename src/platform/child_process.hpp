#pragma once

#include "platform/output_file.hpp"
#include <cstdint>
#include <span>
#include <vector>

namespace manafield {

/// Another program, started without a shell and fed through its standard input. It is killed unless it is
/// finished.
class ChildProcess {
public:
    /// The first word names the program. `files` are those that the others name. Throws a std::system_error if
    /// it cannot start.
    ChildProcess(std::vector<std::string> words, std::span<const OutputFile* const> files);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Both throw the program's own message if it fails.
    void feed(std::span<const std::uint8_t> bytes);
    void finish();

private:
    std::string name_;
    std::unique_ptr<FILE, int (*)(FILE*)> messages_{std::tmpfile(), std::fclose};
    int input_ = -1;
    int id_ = 0;
};

} // namespace manafield
