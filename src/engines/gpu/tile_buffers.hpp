#pragma once

#include "core/request.hpp"
#include "gl/buffer.hpp"

namespace manafield::gpu {

/// The walls and the terrain on the device, as move.comp reads them.
class TileBuffers {
public:
    TileBuffers();

    /// Uploads only what has changed.
    void update(const Request& request);

    const gl::Buffer& words() const { return words_; }
    const gl::Buffer& wallBounds() const { return wallBounds_; }

private:
    /// What the buffers hold, unless that is stale.
    std::weak_ptr<const WallPushGrid> walls_;
    std::weak_ptr<const std::vector<TerrainId>> terrain_;
    bool stale_ = false;
    gl::Buffer words_{"walls and terrain"};
    gl::Buffer wallBounds_{"the walls' push"};
};

} // namespace manafield::gpu
