#include "io/table_numbers.hpp"

#include "core/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace manafield {

std::optional<double> TableNumbers::read(std::string_view cell, std::size_t line) {
    constexpr std::string_view typesetMinus = "\u2212"; // as spreadsheets write it in some languages
    digits_ = cell;
    if (cell.starts_with(typesetMinus))
        digits_.replace(0, typesetMinus.size(), "-");
    else if (cell.starts_with('+') && !cell.starts_with("+-"))
        digits_.erase(0, 1);
    const auto isMark = [](char letter) { return letter == '.' || letter == ','; };
    std::replace_if(digits_.begin(), digits_.end(), isMark, '.');
    const char* end = digits_.data() + digits_.size();
    double value = 0;
    if (const auto [stop, error] = std::from_chars(digits_.data(), end, value);
        error != std::errc() || stop != end)
        return std::nullopt;
    if (const auto* mark = std::find_if(cell.begin(), cell.end(), isMark); mark != cell.end())
        noteMark(cell, static_cast<std::size_t>(mark - cell.begin()), line);
    return value;
}

void TableNumbers::noteMark(std::string_view cell, std::size_t at, std::size_t line) {
    if (!firstMarked_) {
        firstMarked_ = {line, std::string(cell)};
        mark_ = cell[at];
    }
    if (cell[at] != mark_)
        throw InputError(fmt::format("'{:.40}' has another decimal mark than '{:.40}' in line {}. Use one mark "
                                     "throughout, and none between thousands",
                                     cell, firstMarked_->cell, firstMarked_->line));
    if (markIsDecimal_)
        return;
    constexpr std::string_view figures = "0123456789";
    const std::size_t first = cell.find_first_of(figures);
    const bool mayGroup = first < at && at - first <= 3 && cell[first] != '0' && cell.size() == at + 4 &&
                          cell.find_first_not_of(figures, at + 1) == std::string_view::npos;
    markIsDecimal_ = mark_ == usualMark_ || !mayGroup;
}

float TableNumbers::lastAsFloat(double last) const {
    auto value = static_cast<float>(last); // which stays if the number is too small for a float
    std::from_chars(digits_.data(), digits_.data() + digits_.size(), value);
    return value;
}

} // namespace manafield
