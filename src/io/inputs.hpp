#pragma once

#include "io/effect.hpp"
#include "sim/scene.hpp"

#include <filesystem>
#include <set>
#include <tuple>

namespace manafield {

/// The files that a piece of work reads. No output may replace one, but a scene a scene and a save a save.
class Inputs {
public:
    Inputs() = default;
    explicit Inputs(const Scene& scene) { add(scene); }

    /// `role` is such as "the effects file".
    void add(const std::filesystem::path& path, std::string_view role);
    /// A built-in name, a scene or a save.
    void addStart(const std::string& name);
    /// What it was opened from, and the files of its map and its fills.
    void add(const Scene& scene);
    void add(const Fill& fill);
    /// The file, and the sprites if they have been read.
    void addEffects(const std::filesystem::path& path, const EffectBook* book);

    /// Throws an InputError if writing the output would replace one of them.
    void requireSpared(const std::filesystem::path& output) const;

private:
    struct Use {
        std::string_view role;
        /// The extension of the outputs that may replace it, if any.
        std::string successor{};

        bool operator<(const Use& other) const {
            return std::tie(role, successor) < std::tie(other.role, other.successor);
        }
    };

    std::set<std::pair<std::filesystem::path, Use>> files_;
};

} // namespace manafield
