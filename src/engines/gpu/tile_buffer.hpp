#pragma once

#include "core/terrain.hpp"
#include "engines/common/sights.hpp"
#include "gl/buffer.hpp"

namespace manafield::gpu {

/// The walls, what can be seen among them and the terrain on the device, as compute/tiles.glsl reads them. They
/// share one buffer, since a shader may have only eight.
class TileBuffer {
public:
    explicit TileBuffer(unsigned threads);

    // These note what the next upload is to hold. Each part stays until it is given anew.
    void use(const std::shared_ptr<const WallMap>& walls);
    void use(const Terrain& terrain);
    /// After the walls, if there are any. The device cannot ask for what it lacks, so all is worked out now.
    shared::SightTerms useSights(const Rules& rules, const SightPlan& plan);

    /// Uploads them if any has changed, and tells the constants where they are.
    void upload(shared::StepConstants& constants);

    const gl::Buffer& words() const { return words_; }
    /// Whether no open tile is away from walls.
    bool allBesideWalls() const { return allBesideWalls_; }

private:
    Workers workers_;
    std::shared_ptr<const WallMap> walls_;
    std::shared_ptr<const std::vector<TerrainId>> terrain_;
    Sights sights_;
    bool allBesideWalls_ = false;
    /// The nodes that a particle beside walls may have a share in, and the plan that they are for.
    std::vector<glm::uvec2> nodes_;
    glm::uvec2 nodesFor_{0};

    bool stale_ = false;
    shared::TileParts parts_{};
    gl::Buffer words_{"walls and terrain"};
};

} // namespace manafield::gpu
