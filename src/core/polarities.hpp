#pragma once

#include "core/parameter.hpp"
#include <optional>
#include <string>
#include <vector>

namespace manafield {

/// What a scene says of one polarity. polarity_keys.cpp describes each member.
struct PolarityRow {
    std::string name{};
    std::int32_t number = 0;
    glm::vec3 colour{1};
    ByPolarity<double> push{};
    /// Empty where it has no entry.
    ByPolarity<std::optional<Polarity>> meets{};
    double lifetime = 0;
    Polarity becomes = Polarity::none;

    bool operator==(const PolarityRow&) const = default;
};

/// The words that stand where a polarity's name could.
namespace polarity_words {
inline constexpr std::string_view all = "all", mixed = "mixed", none = "none", others = "others";
}

/// The polarities of a ruleset: at least one, and at most shared::mostPolarities.
class PolarityTable {
public:
    /// Positive and negative.
    PolarityTable();
    /// With the defaults of a scene file. Throws an InputError for names that add() would refuse.
    explicit PolarityTable(std::span<const std::string> names);

    std::size_t size() const { return rows_.size(); }
    std::span<const Polarity> all() const { return firstPolarities(size()); }
    PolaritySet set() const { return (1U << size()) - 1; }
    const PolarityRow& operator[](Polarity polarity) const { return rows_.at(indexOf(polarity)); }
    PolarityRow& operator[](Polarity polarity) { return rows_.at(indexOf(polarity)); }
    /// After the last comes the first.
    Polarity after(Polarity polarity, std::size_t places = 1) const {
        return all()[(indexOf(polarity) + places) % size()];
    }

    /// With the first number and colour that are free. Both throw an InputError for a name that is not allowed.
    Polarity add(std::string_view name);
    void rename(Polarity polarity, std::string_view name);
    /// Later ones move up. Meetings with it are forgotten, and so are those and the lifetimes that made it.
    void remove(Polarity gone);
    /// A name that none has yet.
    std::string freeName() const;

    /// In any letter case.
    std::optional<Polarity> find(std::string_view name) const;
    std::optional<Polarity> findNumber(double number) const;
    /// The empty name is the first, unless "all" is among the words. Throws an InputError that suggests a name,
    /// or one of the words.
    Polarity named(std::string_view name, std::string_view what = "polarity",
                   std::span<const std::string_view> words = {}) const;
    /// From a name, "all", or "others" than `own`.
    PolaritySet chosen(std::string_view name, Polarity own = Polarity::none) const;
    /// The text of a parameter that names a polarity, as the table spells it. Throws as named() does.
    std::string spelled(std::string_view text, const ParameterInfo& parameter) const;
    /// Or "none".
    std::string_view nameOf(Polarity polarity) const;

    /// Those for which either of the two has an entry in `meets`.
    PolaritySet partnersOf(Polarity polarity) const;
    /// These, and all that they can turn into.
    PolaritySet reachableFrom(PolaritySet present) const;
    /// Those whose number is above 0.
    PolaritySet positives() const;
    /// Whether it has just the two names of the default table.
    bool signsOnly() const;

    /// Throws an InputError if two have one number.
    void requireDistinctNumber(Polarity polarity) const;

    bool operator==(const PolarityTable&) const = default;

private:
    std::vector<PolarityRow> rows_;
};

} // namespace manafield
