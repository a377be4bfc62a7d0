#include "io/save_fills.hpp"

#include "core/errors.hpp"

namespace manafield {

namespace {

/// The lengths of a table's three columns. It is longer than a picture's size, which tells the two apart.
using ColumnLengths = std::array<std::uint32_t, 3>;

void appendPicture(std::string& content, const DensityImage& picture) {
    appendBlock(content, rawBytes(&picture.size));
    std::string pixels(rawBytes(picture.bright.weights()));
    if (picture.dark.weights() != complementOf(picture.bright.weights()))
        pixels += rawBytes(picture.dark.weights());
    appendBlock(content, pixels);
}

void appendTable(std::string& content, const ParticleTable& table) {
    const auto lengthOf = [](const auto& column) { return static_cast<std::uint32_t>(column.size()); };
    const ColumnLengths lengths{lengthOf(table.points), lengthOf(table.velocities), lengthOf(table.polarities)};
    appendBlock(content, rawBytes(&lengths));
    appendBlock(content, std::string(rawBytes(table.points))
                             .append(rawBytes(table.velocities))
                             .append(rawBytes(table.polarities)));
}

DensityImage savedPicture(const std::string& path, glm::uvec2 size, Blocks pixels) {
    const std::uint64_t count = std::uint64_t{size.x} * size.y;
    std::vector<std::uint8_t> brightness = pixels.takeValues<std::uint8_t>(count);
    std::vector<std::uint8_t> darkness = pixels.takeValues<std::uint8_t>(pixels.done() ? 0 : count);
    pixels.require(pixels.done(), "a picture is not of its size");
    return DensityImage::of(path, size, std::move(brightness), std::move(darkness));
}

ParticleTable savedTable(const std::string& path, ColumnLengths lengths, Blocks columns) {
    const auto [rows, velocities, polarities] = lengths;
    ParticleTable table{path, columns.takeValues<Point>(rows), columns.takeValues<glm::vec2>(velocities)};
    bool sound = (velocities == 0 || velocities == rows) && (polarities == 0 || polarities == rows);
    for (const Polarity polarity : columns.takeValues<Polarity>(polarities)) {
        columns.require(polarity < Polarity::none, "it holds an impossible table");
        table.addPolarity(polarity);
    }
    const auto within = [](Point pair, double most) {
        return std::abs(pair.x) <= most && std::abs(pair.y) <= most;
    };
    for (const Point point : table.points)
        sound = sound && within(point, largestValue);
    for (const glm::vec2 velocity : table.velocities)
        sound = sound && within(velocity, largestSpeed);
    columns.require(sound && columns.done(), "it holds an impossible table");
    return table;
}

template <class Held>
auto lookingUp(std::map<std::string, std::shared_ptr<const Held>> all) {
    return [all = std::move(all)](const std::string& index) {
        if (!all.contains(index))
            throw InputError("a save holds its own pictures and tables, and this is not one of them");
        return all.at(index);
    };
}

} // namespace

std::string SavedFills::add(const Fill& fill) {
    const auto alike = [&](const Fill& other) {
        return other.shape == fill.shape &&
               (fill.shape == Shape::table ? other.table == fill.table : other.picture == fill.picture);
    };
    const auto index = std::find_if(fills_.begin(), fills_.end(), alike) - fills_.begin();
    if (index == std::ssize(fills_))
        fills_.push_back(fill);
    return std::to_string(index);
}

void SavedFills::appendTo(std::string& content) const {
    for (const Fill& fill : fills_) {
        appendBlock(content, fill.path());
        fill.shape == Shape::table ? appendTable(content, *fill.table) : appendPicture(content, *fill.picture);
    }
}

FillSource SavedFills::read(Blocks& blocks) {
    std::map<std::string, std::shared_ptr<const DensityImage>> pictures;
    std::map<std::string, std::shared_ptr<const ParticleTable>> tables;
    while (!blocks.done()) {
        const std::string index = std::to_string(pictures.size() + tables.size());
        const std::string path(blocks.next());
        requirePlainText("a fill's path", path);
        Blocks sizes = blocks.nextInParts();
        const std::vector<std::uint32_t> two = sizes.takeValues<std::uint32_t>(2);
        if (sizes.done())
            pictures[index] = std::make_shared<const DensityImage>(
                savedPicture(path, {two[0], two[1]}, blocks.nextInParts()));
        else
            tables[index] = std::make_shared<const ParticleTable>(savedTable(
                path, {two[0], two[1], sizes.takeValues<std::uint32_t>(1).front()}, blocks.nextInParts()));
    }
    return {
        lookingUp(std::move(pictures)),
        [tableAt = lookingUp(std::move(tables))](const std::string& index, const PolarityTable& polarities) {
            std::shared_ptr<const ParticleTable> table = tableAt(index);
            if ((table->census.present() & ~polarities.set()) != 0)
                throw InputError("the save is damaged: it holds an impossible table");
            return table;
        },
        [](const std::string&) -> TextFile { throw InputError("a save holds its own map"); }};
}

} // namespace manafield
