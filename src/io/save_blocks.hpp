// The inside of a save is a row of blocks, each after its length.
#pragma once

#include "io/toml_file.hpp"

#include <algorithm>
#include <utility>

namespace manafield {

template <class Value>
std::string_view rawBytes(const Value* values, std::size_t count = 1) {
    return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

template <class Value>
std::string_view rawBytes(const std::vector<Value>& values) {
    return rawBytes(values.data(), values.size());
}

inline void appendBlock(std::string& content, std::string_view block) {
    const std::uint64_t size = block.size();
    content.append(rawBytes(&size)).append(block);
}

class Blocks {
public:
    Blocks(std::string_view content, std::string origin) : rest_(content), origin_(std::move(origin)) {}

    bool done() const { return rest_.empty(); }
    std::string_view next() { return take(takeValues<std::uint64_t>(1).front()); }
    /// The next block, to be read in parts.
    Blocks nextInParts() { return {next(), origin_}; }

    template <class Value>
    std::vector<Value> takeValues(std::uint64_t count) {
        require(count <= rest_.size() / sizeof(Value), "a block is cut short");
        std::vector<Value> values(count);
        const std::string_view bytes = take(count * sizeof(Value));
        std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(values.data()));
        return values;
    }

    void require(bool sound, std::string_view what) const {
        if (!sound)
            failAt(origin_, "the save is damaged: " + std::string(what));
    }

private:
    std::string_view take(std::uint64_t size) {
        require(size <= rest_.size(), "a block is cut short");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    std::string_view rest_;
    std::string origin_;
};

} // namespace manafield
