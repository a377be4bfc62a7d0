#include "engines/gpu/tile_buffers.hpp"
#include <cstring>

namespace manafield::gpu {

namespace {

/// Unlike lock(), this tells what has expired from what was null.
template <class Held>
bool holdsSame(const std::weak_ptr<Held>& kept, const std::shared_ptr<Held>& given) {
    return !kept.owner_before(given) && !given.owner_before(kept);
}

} // namespace

TileBuffers::TileBuffers() {
    words_.resize(0);
    wallBounds_.resize(0);
}

void TileBuffers::update(const Request& request) {
    const auto terrain = request.terrain.tiles();
    const bool newWalls = stale_ || !holdsSame(walls_, request.walls);
    if (!newWalls && holdsSame(terrain_, terrain))
        return;
    stale_ = true; // stays so if the device has no room
    std::vector<std::uint32_t> words = request.walls ? request.walls->tiles : std::vector<std::uint32_t>();
    if (const std::size_t first = words.size(); terrain) {
        words.resize(first + (terrain->size() + 3) / 4);
        std::memcpy(&words[first], terrain->data(), terrain->size());
    }
    words_.assign(words);
    if (newWalls && request.walls)
        wallBounds_.assign(request.walls->bounds);
    walls_ = request.walls;
    terrain_ = terrain;
    stale_ = false;
}

} // namespace manafield::gpu
