#include "io/orientation.hpp"

#include <algorithm>
#include <array>

namespace manafield {

namespace {

/// Cut short where the bytes end.
std::string_view slice(std::string_view bytes, std::size_t at, std::size_t size) {
    return bytes.substr(std::min(at, bytes.size()), size);
}

std::size_t wordAt(std::string_view bytes, std::size_t at, std::size_t size, bool bigEndian = true) {
    const std::string_view word = slice(bytes, at, size);
    std::size_t number = 0;
    for (std::size_t i = 0; i < word.size(); ++i)
        number = number << 8U | static_cast<unsigned char>(word[bigEndian ? i : word.size() - 1 - i]);
    return number;
}

/// EXIF is a TIFF header and then directories, each a count and that many entries.
Orientation orientationInExif(std::string_view exif) {
    constexpr std::size_t orientationTag = 0x112;
    constexpr std::size_t entryBytes = 12;
    constexpr std::size_t longType = 4;
    constexpr std::array<Orientation, 8> byCode{{{false, false, false},
                                                 {false, true, false},
                                                 {false, true, true},
                                                 {false, false, true},
                                                 {true, false, false},
                                                 {true, false, true},
                                                 {true, true, true},
                                                 {true, true, false}}};
    const auto read = [&](std::size_t at, std::size_t size) {
        return wordAt(exif, at, size, exif.starts_with("MM"));
    };
    const std::size_t directory = read(4, 4);
    for (std::size_t i = 0; i < read(directory, 2); ++i)
        if (const std::size_t entry = directory + 2 + i * entryBytes; read(entry, 2) == orientationTag) {
            const std::size_t code = read(entry + 8, read(entry + 2, 2) == longType ? 4 : 2);
            return code >= 1 && code <= byCode.size() ? byCode.at(code - 1) : Orientation();
        }
    return {};
}

} // namespace

std::size_t Orientation::storedIndex(glm::ivec2 upright, glm::ivec2 storedSize) const {
    const glm::ivec2 at = uprightSize(upright);
    const std::ptrdiff_t column = fromRight ? storedSize.x - 1 - at.x : at.x;
    const std::ptrdiff_t row = fromBottom ? storedSize.y - 1 - at.y : at.y;
    return static_cast<std::size_t>(row * storedSize.x + column);
}

Orientation orientationOfJpeg(std::string_view file) {
    constexpr std::size_t padding = 0xFF;
    constexpr std::size_t exifMarker = 0xE1;
    constexpr std::size_t pixelsMarker = 0xDA;
    constexpr std::string_view label("Exif\0\0", 6);
    for (std::size_t at = 2; wordAt(file, at, 1) == padding && wordAt(file, at + 1, 1) != pixelsMarker;) {
        const std::size_t marker = wordAt(file, at + 1, 1);
        const std::size_t length = wordAt(file, at + 2, 2);
        if (marker == exifMarker && slice(file, at + 4, label.size()) == label)
            return orientationInExif(slice(slice(file, at + 2, length), 2 + label.size(), length));
        at += marker == padding ? 1 : 2 + length;
    }
    return {};
}

Orientation orientationOfPng(std::string_view file) {
    for (std::size_t at = 8; at < file.size(); at += 12 + wordAt(file, at, 4))
        if (slice(file, at + 4, 4) == "eXIf")
            return orientationInExif(slice(file, at + 8, wordAt(file, at, 4)));
    return {};
}

} // namespace manafield
