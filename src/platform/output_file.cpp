#include "platform/output_file.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace manafield {

namespace {

/// Where writing to the path arrives. That is through links, also those to a file that is not there yet.
std::filesystem::path destinationOf(const std::filesystem::path& given) {
    constexpr int mostLinks = 40;
    std::filesystem::path path = absolute(given);
    for (int links = 0; is_symlink(path); ++links) {
        if (links == mostLinks)
            throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
        path = path.parent_path() / read_symlink(path);
    }
    return weakly_canonical(path);
}

} // namespace

template <class Error, class Work>
void OutputFile::failingWith(const Work& work) {
    try {
        work();
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot write {}: {}", name_, error.code().message()));
    }
}

OutputFile::OutputFile(const std::filesystem::path& target) : name_(target.string()) {
    failingWith<InputError>([&] {
        target_ = destinationOf(target);
        const bool replacing = exists(target_);
        if (replacing && !is_regular_file(target_))
            throw InputError(fmt::format("cannot write {}: it exists and is not a plain file", name_));
        if (replacing && access(target_.c_str(), W_OK) != 0)
            throw std::system_error(errno, std::generic_category());
        part_ = std::make_unique<PartFile>(target_.parent_path());
        if (replacing)
            copyPermissions(target_);
    });
}

void OutputFile::copyPermissions(const std::filesystem::path& other) {
    std::error_code unsupported;
    permissions(part_->path(), status(other).permissions(), unsupported);
}

void OutputFile::write(std::string_view bytes) {
    failingWith<std::runtime_error>([&] { part_->write(bytes); });
}

void OutputFile::commit() {
    failingWith<std::runtime_error>([&] { part_->become(target_); });
}

bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    try {
        return exists(a) && exists(b) ? equivalent(a, b) : destinationOf(a) == destinationOf(b);
    } catch (const std::system_error&) { // one of them leads nowhere
        return false;
    }
}

void requireWritable(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    chooseName(fmt::format("{}: the extension", path.string()), path.extension().string(), extensions);
    const OutputFile trial(path);
}

std::filesystem::path unusedPath(const std::filesystem::path& wanted,
                                 const std::function<bool(const std::filesystem::path&)>& reusable) {
    std::filesystem::path path = wanted;
    std::error_code unknown; // writing will say why
    for (int copy = 2; exists(symlink_status(path, unknown)) && !(reusable && reusable(path)); ++copy)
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
