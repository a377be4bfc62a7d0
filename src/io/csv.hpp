// Rows and cells of delimited text.
#pragma once

#include <string>
#include <vector>

namespace manafield {

/// In quotes if it needs them. The caller sees to it that users' text does not come first, where a spreadsheet
/// might take it for a formula.
std::string csvField(std::string_view text);

std::string_view withoutByteOrderMark(std::string_view text);

/// A position in a text. Lines end with LF, CRLF or CR.
class CsvCursor {
public:
    explicit CsvCursor(std::string_view text) : text_(text) {}

    bool done() const { return at_ >= text_.size(); }
    /// From 1.
    std::size_t line() const { return line_; }
    std::string_view restOfLine() const;
    void skip(std::size_t letters) { at_ += letters; }
    void skipLine();
    /// Goes on to the next row. The cells lose their quotes and outer blanks, and empty ones at the end are
    /// left out. A space as the delimiter stands for any run of blanks. False if the row's quotes do not pair
    /// up.
    bool readRow(char delimiter, std::vector<std::string_view>& cells);

private:
    bool atLineEnd() const { return done() || text_[at_] == '\n' || text_[at_] == '\r'; }
    void skipBlanks(char delimiter);
    bool readQuoted(std::string_view& cell);

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

} // namespace manafield
