#pragma once

#include <span>
#include <string>
#include <vector>

namespace manafield {

/// One --vary.
struct Variation {
    std::string key;
    /// As --set takes them.
    std::vector<std::string> values;

    /// KEY=A,B,C or KEY=FROM..TO:N or KEY=FROM..TO:N:log. Throws an InputError.
    static Variation parse(const std::string& typed);
};

/// Every combination, with the last key changing fastest.
class SweepGrid {
public:
    static constexpr std::size_t mostPoints = 1'000'000;

    /// Throws an InputError.
    explicit SweepGrid(std::span<const std::string> typed);

    /// Throws an InputError.
    void add(const Variation& variation);

    const std::vector<Variation>& variations() const { return variations_; }
    std::size_t size() const { return size_; }
    std::vector<std::string> valuesAt(std::size_t point) const;
    /// The first point of a part written I/N, and its end. Throws an InputError.
    std::pair<std::size_t, std::size_t> shard(const std::string& typed) const;

private:
    std::vector<Variation> variations_;
    std::size_t size_ = 1;
};

} // namespace manafield
