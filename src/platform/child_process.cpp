#include "platform/child_process.hpp"
#include <csignal>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace manafield {

ChildProcess::ChildProcess(std::vector<std::string> words, std::span<const OutputFile* const> files)
    : name_(words.front()) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);

    std::array<int, 2> ends{}; // a socket and not a pipe, because send() can fail without a SIGPIPE
    if (!messages_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&streams, fileno(messages_.get()), stream);
    for (const OutputFile* file : files) // onto itself, a descriptor stays open in the child
        posix_spawn_file_actions_adddup2(&streams, file->part().descriptor(), file->part().descriptor());
    // A signal that ends our run may go to the child as well. It has to finish its work, and stops with its
    // input.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM})
        sigaddset(&blocked, signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawnp(&id_, pointers.front(), &streams, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[0]);
    input_ = ends[1];
    if (error != 0) {
        close(input_);
        throw std::system_error(error, std::generic_category());
    }
}

ChildProcess::~ChildProcess() {
    if (id_ == 0)
        return;
    close(input_);
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

void ChildProcess::feed(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno != EINTR) {
            finish();
            throw std::runtime_error(name_ + " stopped before the end of its input");
        }
    }
}

void ChildProcess::finish() {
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
    throw std::runtime_error(name_ + (message.empty() ? " failed without a message" : " failed: " + message));
}

} // namespace manafield
