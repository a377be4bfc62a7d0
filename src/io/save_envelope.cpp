// The outside of a save: signature, format, compression and checksum.
#include "core/errors.hpp"
#include "io/save.hpp"
#include "io/toml_file.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <bit>
#include <cstring>

namespace manafield {

namespace {

static_assert(std::endian::native == std::endian::little, "saves are little-endian");

// As in PNG, the line ends and the high bit show a transfer that took the file for text.
constexpr std::string_view signature = "\x89manafield\r\n";
constexpr std::size_t headerBytes = signature.size() + sizeof(saveFormat);
constexpr std::size_t checksumBytes = sizeof(XXH64_hash_t);

template <class Number>
Number numberAt(std::string_view bytes, std::size_t offset) {
    Number number = 0;
    std::memcpy(&number, bytes.data() + offset, sizeof(number));
    return number;
}

} // namespace

std::string encodeSave(const Snapshot& snapshot) {
    const std::string content = encodeSaveContent(snapshot);
    if (content.size() > largestSave)
        throw InputError(fmt::format("a save holds at most {} MB, and with the fills' pictures and tables this "
                                     "one would have more",
                                     largestSave / 1'000'000));
    const std::size_t bound = ZSTD_compressBound(content.size());
    std::string bytes(signature);
    bytes.resize(headerBytes + bound + checksumBytes);
    std::memcpy(bytes.data() + signature.size(), &saveFormat, sizeof(saveFormat));
    const std::size_t packed =
        ZSTD_compress(bytes.data() + headerBytes, bound, content.data(), content.size(), 1);
    if (ZSTD_isError(packed))
        throw std::runtime_error(fmt::format("cannot compress the save: {}", ZSTD_getErrorName(packed)));
    const XXH64_hash_t checksum = XXH64(bytes.data(), headerBytes + packed, 0);
    std::memcpy(bytes.data() + headerBytes + packed, &checksum, checksumBytes);
    bytes.resize(headerBytes + packed + checksumBytes);
    return bytes;
}

Snapshot decodeSave(std::string_view bytes, const std::string& origin, std::span<const std::string> settings) {
    if (!bytes.starts_with(signature))
        failAt(origin, bytes.empty() ? "the file is empty" : "this is not a manafield save");
    const std::size_t end = bytes.size() - checksumBytes;
    if (end < headerBytes || XXH64(bytes.data(), end, 0) != numberAt<XXH64_hash_t>(bytes, end))
        failAt(origin, "the save is damaged or cut short: its checksum does not match");
    if (const auto format = numberAt<std::uint32_t>(bytes, signature.size()); format > saveFormat)
        failAt(origin, fmt::format("save format {} is from a newer manafield; this one reads up to format {}",
                                   format, saveFormat));

    const std::string_view packed = bytes.substr(headerBytes, end - headerBytes);
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > largestSave) // as are zstd's codes for an unknown size
        failAt(origin, fmt::format("the save does not unpack to at most {} MB", largestSave / 1'000'000));
    const auto content = std::make_unique_for_overwrite<char[]>(size); // NOLINT(modernize-avoid-c-arrays)
    if (ZSTD_decompress(content.get(), size, packed.data(), packed.size()) != size)
        failAt(origin, "the save is damaged: it does not unpack");
    return decodeSaveContent({content.get(), size}, origin, settings);
}

} // namespace manafield
