#pragma once

#include "app/file_watch.hpp"
#include "view/effect_player.hpp"

namespace manafield::app {

class Session;

/// The window's effects, and their file, which is read again when it is edited.
class Effects {
public:
    /// With no path, the user's own file is used once there is one.
    explicit Effects(const std::optional<std::filesystem::path>& path);

    /// Call every frame.
    void update(Session& session, double seconds);
    /// Writes the built-in effects to the file if there is none, and says where it is.
    void offerFile(Session& session) const;
    const std::shared_ptr<const EffectBook>& book() const { return book_; }
    const std::filesystem::path& path() const { return path_; }

    EffectPlayer player;

private:
    std::filesystem::path path_;
    std::shared_ptr<const EffectBook> book_;
    FileWatch watch_;
    bool fresh_ = true;
};

} // namespace manafield::app
