#include "lab/sweep_grid.hpp"

#include "io/sections.hpp"
#include "sim/scene_keys.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t end = std::min(text.find(separator, from), text.size());
        parts.emplace_back(trimmed(text.substr(from, end - from)));
        from = end + 1;
    }
    return parts;
}

/// A count or a seed, whose steps have to be rounded.
bool takesWholeNumbers(const std::string& key) {
    const std::string_view last = std::string_view(key).substr(key.rfind('.') + 1);
    const auto wholeIn = [&](const auto& table) {
        return std::any_of(table.begin(), table.end(), [&](const ParameterInfo& each) {
            return each.key == last && each.type == ValueType::whole;
        });
    };
    return wholeIn(sceneParameters()) || wholeIn(ruleParameters()) || wholeIn(fillParameters(Shape::uniform)) ||
           std::any_of(gizmoKinds().begin(), gizmoKinds().end(),
                       [&](const GizmoKind& kind) { return wholeIn(kind.parameters); });
}

std::vector<std::string> stepsOf(const std::string& text, bool whole) {
    const std::vector<std::string> parts = split(text, ':');
    const std::size_t dots = parts[0].find("..");
    const bool logarithmic = parts.size() == 3 && lowerCase(parts[2]) == "log";
    if (dots == std::string::npos || (parts.size() != 2 && !logarithmic))
        throw InputError("a range looks like 5..50:10, or 5..50:10:log");
    const ParameterInfo end{.key = "an end of the range", .valid = logarithmic ? anyPositive : anyCoordinate};
    const double from = end.parse(parts[0].substr(0, dots));
    const double to = end.parse(parts[0].substr(dots + 2));
    const auto count = static_cast<int>(
        ParameterInfo{.key = "the number of values", .valid = {1, 10'000}, .type = ValueType::whole}.parse(
            parts[1]));
    std::vector<std::string> values;
    for (int i = 0; i < count; ++i) {
        const double share = 1.0 * i / std::max(count - 1, 1);
        const double value =
            logarithmic ? std::exp(std::lerp(std::log(from), std::log(to), share)) : std::lerp(from, to, share);
        values.push_back(fmt::to_string(whole ? std::round(value) : toDigits(value, logarithmic ? 4 : 8)));
    }
    return values;
}

} // namespace

Variation Variation::parse(const std::string& typed) {
    return locating("--vary " + typed, "", [&] {
        requirePlainText("it", typed.substr(0, typed.find('=')));
        const std::size_t equals = typed.find('=');
        if (equals == std::string::npos)
            throw InputError("write KEY=A,B,C or KEY=FROM..TO:N, such as rules.range=10..40:7");
        Variation variation{fullKey(typed.substr(0, equals)), split(typed.substr(equals + 1), ',')};
        const std::string& first = variation.values.front();
        if (variation.values.size() == 1 && first.find("..") != std::string::npos &&
            !variation.key.ends_with(".path"))
            variation.values = stepsOf(first, takesWholeNumbers(variation.key));
        const bool ofMeeting = variation.key.find(".meets.") != std::string::npos; // empty is no meeting
        if (!ofMeeting && std::count(variation.values.begin(), variation.values.end(), "") > 0)
            throw InputError("one of the values is empty");
        return variation;
    });
}

SweepGrid::SweepGrid(std::span<const std::string> typed) {
    if (typed.empty())
        throw InputError("sweep needs something to vary, such as --vary rules.range=10..40:7");
    for (const std::string& each : typed)
        add(Variation::parse(each));
}

void SweepGrid::add(const Variation& variation) {
    if (std::any_of(variations_.begin(), variations_.end(),
                    [&](const Variation& other) { return other.key == variation.key; }))
        throw InputError(fmt::format("{} is varied twice", variation.key));
    if ((size_ *= variations_.emplace_back(variation).values.size()) > mostPoints)
        throw InputError(fmt::format("a sweep has at most {} points", withSeparators(mostPoints)));
}

std::vector<std::string> SweepGrid::valuesAt(std::size_t point) const {
    std::vector<std::string> values;
    std::size_t stride = size_;
    for (const Variation& variation : variations_) {
        stride /= variation.values.size();
        values.push_back(variation.values[point / stride % variation.values.size()]);
    }
    return values;
}

std::pair<std::size_t, std::size_t> SweepGrid::shard(const std::string& typed) const {
    return locating("--shard " + typed, "", [&] {
        const std::vector<std::string> parts = split(typed, '/');
        if (parts.size() != 2)
            throw InputError("write I/N, such as 1/4 for the first of four parts");
        const double count =
            ParameterInfo{.key = "N", .valid = {1, mostPoints}, .type = ValueType::whole}.parse(parts[1]);
        const double index =
            ParameterInfo{.key = "I", .valid = {1, count}, .type = ValueType::whole}.parse(parts[0]);
        const auto edge = [&](double shards) {
            return static_cast<std::size_t>(std::ceil(shards * static_cast<double>(size_) / count));
        };
        return std::pair(edge(index - 1), edge(index));
    });
}

} // namespace manafield
