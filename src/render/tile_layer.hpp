#pragma once

#include "core/terrain.hpp"
#include "core/walls.hpp"
#include "gl/program.hpp"
#include "gl/vertices.hpp"
#include "view/view.hpp"

namespace manafield {

class TileLayer {
public:
    explicit TileLayer(const gl::ShaderSources& shaders)
        : program_(shaders, {"draw/tiles.vert", "draw/tiles.frag"}) {}

    /// As light that adds to what is there.
    void draw(const Terrain& terrain, const View& view);
    void draw(const Walls& walls, const View& view);

private:
    /// The rectangles from `first` up to `end` of the bound buffer, each larger by `growth` pixels.
    void drawRects(std::size_t first, std::size_t end, glm::vec4 colour, double growth, const View& view) const;

    gl::Program program_;
    gl::Vertices vertices_{1, false};

    /// The rectangles of `walls_`.
    gl::Buffer wallCorners_{"walls to draw"};
    Walls walls_;
    /// Those of `terrainTiles_`, and where those of each id end.
    gl::Buffer terrainCorners_{"terrain to draw"};
    std::vector<std::size_t> terrainEnds_;
    std::shared_ptr<const std::vector<TerrainId>> terrainTiles_;
};

} // namespace manafield
