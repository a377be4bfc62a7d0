#include "io/output_file.hpp"

#include "core/errors.hpp"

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
    target_ = std::filesystem::weakly_canonical(target, error); // writes through a link instead of replacing it
    if (error)
        throw InputError(describeFailure(error));
    if (std::filesystem::exists(target_)) {
        if (!std::filesystem::is_regular_file(target_))
            throw InputError(fmt::format("cannot write {}: it exists and is not a plain file", name_));
        if (access(target_.c_str(), W_OK) != 0)
            throw InputError(describeFailure(lastError()));
    }
    temporary_ = fmt::format("{}.{}.part", target_.string(), getpid());
    stream_.open(temporary_, std::ios::binary);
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
    std::filesystem::rename(temporary_, target_);
}

std::string OutputFile::describeFailure(std::error_code error) const {
    return fmt::format("cannot write {}: {}", name_, error.message());
}

} // namespace manafield
