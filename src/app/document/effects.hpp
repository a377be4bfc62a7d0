#pragma once

#include "app/document/status_line.hpp"
#include "io/file_watch.hpp"
#include "view/effect_player.hpp"

namespace manafield::app {

/// The window's effects, and their file, which is read again when it is edited.
class Effects {
public:
    /// The file is used once it is there.
    Effects(std::filesystem::path path, StatusLine& status);

    /// Call every frame.
    void update(double seconds, bool shown);
    /// Writes the built-in effects to the file if there is none, and says where it is.
    void offerFile() const;
    const std::shared_ptr<const EffectBook>& book() const { return book_; }

    EffectPlayer player;

private:
    std::filesystem::path path_;
    StatusLine& status_;
    std::shared_ptr<const EffectBook> book_;
    FileWatch watch_;
    bool fresh_ = true;
};

} // namespace manafield::app
