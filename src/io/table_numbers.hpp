#pragma once

#include <optional>
#include <string>

namespace manafield {

/// Reads the numbers of one table, which may have decimal points or decimal commas, but not both.
class TableNumbers {
public:
    explicit TableNumbers(char delimiter) : usualMark_(delimiter == ';' ? ',' : '.') {}

    /// Empty if the cell is no number. Throws an InputError if its decimal mark is not that of earlier cells.
    std::optional<double> read(std::string_view cell, std::size_t line);
    /// The last number again, rounded straight to single precision. By way of a double, a few come out wrong.
    float lastAsFloat(double last) const;

    struct Doubt {
        std::size_t line = 0;
        std::string cell;
    };
    /// A cell such as 1,250, if nothing in the table has told whether its mark groups thousands.
    std::optional<Doubt> doubt() const { return markIsDecimal_ ? std::nullopt : firstMarked_; }

private:
    void noteMark(std::string_view cell, std::size_t at, std::size_t line);

    char usualMark_;
    char mark_ = 0;
    bool markIsDecimal_ = false;
    std::optional<Doubt> firstMarked_;
    std::string digits_;
};

} // namespace manafield
