#include "io/fill_files.hpp"

#include "core/errors.hpp"
#include "io/image.hpp"
#include "io/particle_csv.hpp"
#include "io/table_reader.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

#include <map>

namespace manafield {

namespace {

/// `sizeOf` all that is read may add up to `most`.
template <class Held, class... More, class Size>
auto readingOnce(const std::filesystem::path& folder, Held (*read)(const std::filesystem::path&, More...),
                 Size sizeOf, std::size_t most, std::string_view complaint) {

    return [=, total = std::size_t{0}, known = std::map<std::string, Held>()](const std::string& path,
                                                                              More... more) mutable {
        Held& held = known[path];
        if (!held) {
            held = read(folder / path, more...);
            total += sizeOf(*held);
        }
        if (total > most)
            throw InputError(fmt::format(fmt::runtime(complaint), withSeparators(most)));
        return held;
    };
}

bool gives(const std::filesystem::path& path, const Fill& fill, const PolarityTable& polarities) {
    try {
        if (std::error_code unreadable; !is_regular_file(path, unreadable))
            return false;
        return fill.shape == Shape::table
                   ? readParticleTable(path, polarities)->sameRows(*fill.table)
                   : readDensityImage(path)->density(fill.invert) == fill.picture->density(fill.invert);
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

FillSource filesIn(const std::filesystem::path& folder) {
    return {readingOnce(
                folder, readDensityImage,
                [](const DensityImage& picture) { return picture.bright.weights().size(); }, 4 * mostPixels,
                "the pictures add up to more than {} pixels"),
            readingOnce(
                folder, readParticleTable, [](const ParticleTable& table) { return table.points.size(); },
                mostTableRows, "the tables add up to more than {} rows"),
            [=](const std::string& path) {
                return TextFile{utf8Of(std::filesystem::absolute(folder / path)),
                                readFile(folder / path, largestText)};
            }};
}

std::filesystem::path fileFor(const Fill& fill, const PolarityTable& polarities,
                              const std::filesystem::path& folder) {
    std::filesystem::path own = fill.path();
    if (gives(own, fill, polarities))
        return own;
    const bool table = fill.shape == Shape::table;
    std::filesystem::path copy = unusedPath(folder / own.filename().replace_extension(table ? ".csv" : ".png"),
                                            [&](const auto& path) { return gives(path, fill, polarities); });
    if (exists(copy))
        return copy;
    if (table) {
        writeParticleTable(copy, *fill.table, polarities);
    } else {
        const std::vector<std::uint8_t>& weights = fill.picture->density(fill.invert).weights();
        writePng(copy, {fill.picture->size, fill.invert ? complementOf(weights) : weights, 1});
    }
    return copy;
}

} // namespace manafield
