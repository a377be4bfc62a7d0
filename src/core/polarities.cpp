#include "core/polarities.hpp"
#include "core/colours.hpp"
#include "core/errors.hpp"
#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <utility>

namespace manafield {

namespace {

bool sameName(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a == b || lowerCase(a) == lowerCase(b));
}

} // namespace

PolarityTable::PolarityTable() {
    static const PolarityTable standard = [] {
        PolarityTable table(std::array<std::string, 2>{"positive", "negative"});
        for (const Polarity own : table.all()) {
            table[own].push[table.after(own)] = -1;
            table[own].meets[table.after(own)] = Polarity::none;
        }
        table.rows_.back().number = -1;
        return table;
    }();
    rows_ = standard.rows_;
}

PolarityTable::PolarityTable(std::span<const std::string> names) {
    for (const std::string& name : names)
        add(name);
}

Polarity PolarityTable::add(std::string_view name) {
    if (size() == shared::mostPolarities)
        throw InputError(fmt::format("a scene has at most {} polarities", shared::mostPolarities));
    const auto added = static_cast<Polarity>(size());
    PolarityRow row{.number = static_cast<std::int32_t>(size()) + 1};
    while (findNumber(row.number))
        ++row.number;
    // The first that is far from all that are in use, or else the farthest.
    const auto roomAround = [&](std::uint32_t hex) {
        float nearest = 0.25f;
        for (const PolarityRow& other : rows_)
            nearest = std::min(nearest, glm::distance(other.colour, colours::fromHex(hex)));
        return nearest;
    };
    row.colour =
        colours::fromHex(*std::max_element(colours::palette.begin(), colours::palette.end(),
                                           [&](auto a, auto b) { return roomAround(a) < roomAround(b); }));
    row.push[added] = 1;

    PolarityTable longer = *this;
    longer.rows_.push_back(row);
    longer.rename(added, name);
    *this = std::move(longer);
    return added;
}

void PolarityTable::rename(Polarity polarity, std::string_view name) {
    name = trimmed(name);
    requirePlainText("a polarity's name", name);
    if (name.empty())
        throw InputError("a polarity needs a name");
    using namespace polarity_words;
    for (const std::string_view word : {polarity_words::all, mixed, none, others})
        if (sameName(name, word))
            throw InputError(fmt::format(
                "a polarity cannot be named '{}': all, mixed, none and others have meanings of their own",
                name));
    if (find(name).value_or(polarity) != polarity)
        throw InputError(fmt::format("two polarities are named '{}'", name));
    (*this)[polarity].name = name;
}

void PolarityTable::remove(Polarity gone) {
    if (size() == 1)
        throw InputError("a scene needs at least one polarity");
    const auto moveUp = [&](Polarity& polarity) {
        if (polarity > gone && polarity != Polarity::none)
            polarity = static_cast<Polarity>(indexOf(polarity) - 1);
    };
    const auto dropFrom = [&](auto& cells) {
        *std::shift_left(cells.items.begin() + indexOf(gone), cells.items.end(), 1) = {};
    };
    rows_.erase(rows_.begin() + indexOf(gone));
    for (PolarityRow& row : rows_) {
        dropFrom(row.push);
        dropFrom(row.meets);
        if (row.becomes == gone) {
            row.becomes = Polarity::none;
            row.lifetime = 0;
        }
        moveUp(row.becomes);
        for (std::optional<Polarity>& outcome : row.meets.items)
            if (outcome == gone)
                outcome.reset();
            else if (outcome)
                moveUp(*outcome);
    }
}

std::string PolarityTable::freeName() const {
    for (std::size_t letter = size();; ++letter)
        if (std::string name(1, static_cast<char>('a' + letter % 26)); !find(name))
            return name;
}

std::optional<Polarity> PolarityTable::find(std::string_view name) const {
    for (const Polarity polarity : all())
        if (sameName((*this)[polarity].name, name))
            return polarity;
    return std::nullopt;
}

std::optional<Polarity> PolarityTable::findNumber(double number) const {
    for (const Polarity polarity : all())
        if ((*this)[polarity].number == number)
            return polarity;
    return std::nullopt;
}

Polarity PolarityTable::named(std::string_view name, std::string_view what,
                              std::span<const std::string_view> words) const {
    // Where "all" may be said, nothing could as well mean that.
    const bool byDefault = name.empty() && std::count(words.begin(), words.end(), polarity_words::all) == 0;
    if (const std::optional<Polarity> found = byDefault ? Polarity::first : find(trimmed(name)))
        return *found;
    std::vector<std::string_view> valid;
    valid.reserve(size() + words.size());
    for (const PolarityRow& row : rows_)
        valid.emplace_back(row.name);
    valid.insert(valid.end(), words.begin(), words.end());
    throw InputError(fmt::format("{} cannot be '{}'; {}", what, name, suggestName(name, valid)));
}

PolaritySet PolarityTable::chosen(std::string_view name, Polarity own) const {
    if (name == polarity_words::all)
        return everyPolarity;
    return name == polarity_words::others ? everyPolarity & ~setOf(own) : setOf(named(name));
}

std::string PolarityTable::spelled(std::string_view text, const ParameterInfo& parameter) const {
    for (const std::string_view word : parameter.choices)
        if (sameName(trimmed(text), word))
            return std::string(word);
    return (*this)[named(text, parameter.key, parameter.choices)].name;
}

std::string_view PolarityTable::nameOf(Polarity polarity) const {
    return polarity == Polarity::none ? polarity_words::none : std::string_view((*this)[polarity].name);
}

PolaritySet PolarityTable::partnersOf(Polarity polarity) const {
    PolaritySet partners = 0;
    for (const Polarity other : all())
        partners |= (*this)[polarity].meets[other] || (*this)[other].meets[polarity] ? setOf(other) : 0;
    return partners;
}

PolaritySet PolarityTable::reachableFrom(PolaritySet present) const {
    for (PolaritySet before = 0; std::exchange(before, present) != present;)
        for (const Polarity own : all()) {
            if (!isAmong(own, present))
                continue;
            const PolarityRow& row = (*this)[own];
            present |= row.lifetime > 0 ? setOf(row.becomes) : 0;
            for (const Polarity other : all())
                present |= isAmong(other, present) ? setOf(row.meets[other].value_or(own)) : 0;
        }
    return present;
}

PolaritySet PolarityTable::positives() const {
    PolaritySet set = 0;
    for (const Polarity polarity : all())
        set |= (*this)[polarity].number > 0 ? setOf(polarity) : 0;
    return set;
}

bool PolarityTable::signsOnly() const {
    return size() == 2 && rows_.front().name == "positive" && rows_.back().name == "negative";
}

void PolarityTable::requireDistinctNumber(Polarity polarity) const {
    for (const Polarity other : all())
        if (other != polarity && (*this)[other].number == (*this)[polarity].number)
            throw InputError(
                fmt::format("number {} is that of '{}' already", (*this)[other].number, (*this)[other].name));
}

} // namespace manafield
