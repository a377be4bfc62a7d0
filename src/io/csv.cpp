#include "io/csv.hpp"

#include "core/text.hpp"

namespace manafield {

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string csvField(std::string_view text) {
    if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos)
        return std::string(text);
    std::string field = "\"";
    for (const char letter : text)
        field.append(letter == '"' ? 2 : 1, letter);
    return field + '"';
}

std::string_view CsvCursor::restOfLine() const {
    CsvCursor end = *this;
    while (!end.atLineEnd())
        ++end.at_;
    return text_.substr(at_, end.at_ - at_);
}

void CsvCursor::skipLine() {
    at_ += restOfLine().size();
    if (!done())
        at_ += text_.substr(at_).starts_with("\r\n") ? 2U : 1U;
    ++line_;
}

void CsvCursor::skipBlanks(char delimiter) {
    while (!done() && (text_[at_] == ' ' || (text_[at_] == '\t' && delimiter != '\t')))
        ++at_;
}

bool CsvCursor::readQuoted(std::string_view& cell) {
    const std::size_t first = ++at_;
    while (!done()) {
        if (atLineEnd()) {
            skipLine();
        } else if (text_.substr(at_).starts_with("\"\"")) {
            at_ += 2;
        } else if (text_[at_++] == '"') {
            cell = text_.substr(first, at_ - 1 - first);
            return true;
        }
    }
    return false;
}

bool CsvCursor::readRow(char delimiter, std::vector<std::string_view>& cells) {
    const auto atCellEnd = [&] {
        return atLineEnd() || text_[at_] == delimiter || (delimiter == ' ' && text_[at_] == '\t');
    };
    cells.clear();
    for (skipBlanks(delimiter); !atLineEnd(); skipBlanks(delimiter)) {
        const std::size_t first = at_;
        std::string_view cell;
        if (text_[at_] == '"') {
            if (!readQuoted(cell))
                return false;
            if (delimiter != ' ')
                skipBlanks(delimiter);
            if (!atCellEnd())
                return false;
        } else {
            while (!atCellEnd())
                ++at_;
            cell = text_.substr(first, at_ - first);
        }
        cells.push_back(trimmed(cell));
        if (!atLineEnd())
            ++at_;
    }
    skipLine();
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return true;
}

} // namespace manafield
