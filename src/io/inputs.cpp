#include "io/inputs.hpp"

#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

namespace manafield {

void Inputs::add(const std::filesystem::path& path, std::string_view role) {
    files_.emplace(path, Use{role});
}

void Inputs::addStart(const std::string& name) {
    if (const std::string extension = extensionOf(name); !extension.empty())
        files_.emplace(name, Use{extension == ".mfsave" ? "the save" : "the scene", extension});
}

void Inputs::add(const Scene& scene) {
    addStart(scene.origin->name);
    if (std::error_code gone; std::filesystem::exists(scene.mapPath, gone))
        add(scene.mapPath, "the scene's map");
    for (const Fill& fill : scene.fills)
        add(fill);
}

void Inputs::add(const Fill& fill) {
    if (std::error_code gone; std::filesystem::exists(fill.path(), gone)) // a save outlives its fills' files
        add(fill.path(), fill.shape == Shape::table ? "a fill's table" : "a fill's picture");
}

void Inputs::addEffects(const std::filesystem::path& path, const EffectBook* book) {
    add(path, "the effects file");
    if (book)
        for (const std::filesystem::path& sprite : book->sprites)
            add(sprite, "an effect's sprite");
}

void Inputs::requireSpared(const std::filesystem::path& output) const {
    for (const auto& [path, use] : files_)
        if (use.successor != extensionOf(output) && sameFile(path, output))
            throw InputError(fmt::format("cannot write {}: that would replace {}, {}. Choose another name",
                                         utf8Of(output), use.role, utf8Of(path)));
}

} // namespace manafield
