#include "io/table_reader.hpp"

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/table_header.hpp"
#include "io/table_numbers.hpp"
#include "io/toml_file.hpp"
#include "platform/file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield {

namespace {

class RowReader {
public:
    RowReader(const TableHeader& header, const PolarityTable& polarities, ParticleTable& table)
        : header_(header), polarities_(polarities), table_(table), numbers_(header.delimiter) {}

    const TableNumbers& numbers() const { return numbers_; }

    void read(CsvCursor& cursor) {
        if (isTableComment(cursor.restOfLine()))
            return cursor.skipLine();
        line_ = cursor.line();
        if (!cursor.readRow(header_.delimiter, cells_))
            throw InputError("a quote in this row is not closed at the end of its cell");
        if (cells_.empty())
            return;
        // Between spaces an empty cell does not show, so a short row cannot be trusted either.
        if (cells_.size() > header_.width || (header_.delimiter == ' ' && cells_.size() < header_.width))
            throw InputError(
                fmt::format("the header names {} columns, and this row has {}{}", header_.width, cells_.size(),
                            header_.delimiter == ','
                                ? ". Numbers with a decimal comma need quotes, or semicolons between them"
                                : ""));
        if (table_.points.size() == mostTableRows)
            throw InputError(fmt::format("a table has at most {} rows", withSeparators(mostTableRows)));
        const Point point{number(x, largestValue), number(y, largestValue)};
        const glm::vec2 velocity{speed(vx), speed(vy)};
        table_.points.push_back(point);
        if (has(vx) || has(vy))
            table_.velocities.push_back(velocity);
        if (has(polarity))
            table_.addPolarity(polarityOfRow());
    }

private:
    enum Column : std::uint8_t { x, y, vx, vy, polarity };

    bool has(Column column) const { return header_.cells.at(column).has_value(); }

    std::string_view cell(Column column) const {
        const std::size_t index = header_.cells.at(column).value_or(cells_.size());
        if (index >= cells_.size() || cells_[index].empty())
            throw InputError(fmt::format("this row has no {}", tableColumns.at(column)));
        return cells_[index];
    }

    [[noreturn]] void refuse(Column column, std::string_view allowed) const {
        throw InputError(fmt::format("{} must be {}, not '{}'", tableColumns.at(column), allowed,
                                     isUtf8(cell(column)) ? fmt::format("{:.40}", cell(column)) : "?"));
    }

    double number(Column column, double largest) {
        const std::optional<double> value = numbers_.read(cell(column), line_);
        if (!value)
            refuse(column, "a plain number, with no unit and no mark between thousands");
        if (std::isnan(*value) || std::abs(*value) > largest)
            refuse(column, fmt::format("a number from {} to {}", -largest, largest));
        return *value;
    }

    float speed(Column column) { return has(column) ? numbers_.lastAsFloat(number(column, largestSpeed)) : 0; }

    /// A number comes before a name that looks like one, since a number is what this program writes.
    Polarity polarityOfRow() const {
        const std::optional<double> number = TableNumbers(header_.delimiter).read(cell(polarity), line_);
        if (const std::optional<Polarity> numbered = number ? polarities_.findNumber(*number) : std::nullopt)
            return *numbered;
        if (const std::optional<Polarity> named = polarities_.find(cell(polarity)))
            return *named;
        std::string names;
        std::vector<std::int32_t> numbers;
        for (const Polarity each : polarities_.all()) {
            names += polarities_[each].name + ", ";
            numbers.push_back(polarities_[each].number);
        }
        refuse(polarity, fmt::format("{}{}", names, fmt::join(numbers, " or ")));
    }

    const TableHeader& header_;
    const PolarityTable& polarities_;
    ParticleTable& table_;
    TableNumbers numbers_;
    std::vector<std::string_view> cells_;
    std::size_t line_ = 0;
};

} // namespace

ParticleTable parseParticleTable(std::string_view text, const std::string& origin,
                                 const PolarityTable& polarities) {
    requireNarrowText(text, origin);
    CsvCursor cursor(withoutByteOrderMark(text));
    const TableHeader header = readTableHeader(cursor, origin);
    ParticleTable table{origin};
    RowReader rows(header, polarities, table);
    while (!cursor.done()) {
        const std::size_t line = cursor.line();
        try {
            rows.read(cursor);
        } catch (const InputError& error) {
            failAt(fmt::format("{}:{}", origin, line), error.what());
        }
    }
    if (const auto doubt = rows.numbers().doubt())
        failAt(fmt::format("{}:{}", origin, doubt->line),
               fmt::format("the mark in '{}' could be a decimal one or stand between thousands, and no other "
                           "number tells which. Save the table with decimal points and commas between the "
                           "columns, or with decimal commas and semicolons",
                           doubt->cell));
    return table;
}

std::shared_ptr<const ParticleTable> readParticleTable(const std::filesystem::path& path,
                                                       const PolarityTable& polarities) {
    const std::string absolute = utf8Of(std::filesystem::absolute(path));
    requirePlainText("a table's path", absolute);
    ParticleTable table = parseParticleTable(readFile(path, largestTable), utf8Of(path), polarities);
    table.path = absolute;
    return std::make_shared<const ParticleTable>(std::move(table));
}

} // namespace manafield
