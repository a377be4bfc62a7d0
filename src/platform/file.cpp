#include "platform/file.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

namespace manafield {

std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string portableUtf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string extensionOf(const std::filesystem::path& path) {
    return lowerCase(utf8Of(path.extension()));
}

std::string readFile(const std::filesystem::path& path, std::size_t mostBytes) {
    std::error_code unknown; // a pipe has no size
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    const auto tooLarge = [&] {
        return InputError(
            fmt::format("{} is larger than the limit of {} MB", path.string(), mostBytes / 1'000'000));
    };
    if (!unknown && size > mostBytes)
        throw tooLarge();
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    bytes.reserve(unknown ? 0 : size);
    std::array<char, 65536> chunk{};
    while (file && bytes.size() <= mostBytes) {
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (bytes.size() > mostBytes)
        throw tooLarge();
    if (!file.eof())
        throw InputError(
            fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
    return bytes;
}

} // namespace manafield
