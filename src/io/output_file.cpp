#include "io/output_file.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace manafield {

namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace

OutputFile::OutputFile(const std::filesystem::path& target) : name_(target.string()) {
    std::error_code error;
    target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(target),
                                                error); // writes through a link instead of replacing it
    if (error)
        throw InputError(describeFailure(error));
    if (std::filesystem::exists(target_)) {
        if (!std::filesystem::is_regular_file(target_))
            throw InputError(fmt::format("cannot write {}: it exists and is not a plain file", name_));
        if (access(target_.c_str(), W_OK) != 0)
            throw InputError(describeFailure(lastError()));
    }
    std::string name = (target_.parent_path() / ".manafield-XXXXXX").string();
    const int unique = mkstemp(name.data());
    if (unique < 0)
        throw InputError(describeFailure(lastError()));
    close(unique);
    temporary_ = name + ".part"; // made anew, because mkstemp() ignores the user's umask
    stream_.open(temporary_, std::ios::binary);
    std::filesystem::remove(name);
    if (!stream_)
        throw InputError(describeFailure(lastError()));
    if (const auto old = std::filesystem::status(target_); std::filesystem::exists(old))
        std::filesystem::permissions(temporary_, old.permissions(), error);
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    std::filesystem::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (!stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())))
        throw std::runtime_error(describeFailure(lastError()));
}

void OutputFile::commit() {
    stream_.close();
    if (!stream_)
        throw std::runtime_error(describeFailure(lastError()));
    // Without this, a power cut could keep the rename and lose the contents.
    const int written = open(temporary_.c_str(), O_WRONLY | O_CLOEXEC);
    std::error_code error = fsync(written) == 0 ? std::error_code() : lastError();
    close(written);
    if (!error)
        std::filesystem::rename(temporary_, target_, error);
    if (error)
        throw std::runtime_error(describeFailure(error));
}

std::string OutputFile::describeFailure(std::error_code error) const {
    return fmt::format("cannot write {}: {}", name_, error.message());
}

void requireWritable(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    chooseName(fmt::format("{}: the extension", path.string()), path.extension().string(), extensions);
    const OutputFile trial(path);
}

std::filesystem::path unusedPath(const std::filesystem::path& wanted) {
    std::filesystem::path path = wanted;
    std::error_code unknown; // writing will say why
    for (int copy = 2; std::filesystem::exists(path, unknown); ++copy)
        path.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
    return path;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace manafield
