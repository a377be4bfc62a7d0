#pragma once

#include "core/engine.hpp"
#include "gl/program.hpp"
#include "gl/target.hpp"
#include "gl/vertices.hpp"
#include "view/view.hpp"

namespace manafield {

/// `quick` is for a software GL that has to keep a frame rate.
enum class Detail : std::uint8_t { full, quick };

/// Draws particles as sprites while they can be told apart, and otherwise as a density image.
class ParticleLayer {
public:
    ParticleLayer(const gl::ShaderSources& shaders, Detail detail);

    void draw(const Places& places, std::size_t count, const View& view);

private:
    const gl::Buffer& onDevice(const Places& places);
    /// False, with nothing drawn, if there are too many in view.
    bool drawSprites(const gl::Buffer& places, std::size_t count, double spacing, const View& view);
    void drawDensity(const gl::Buffer& places, double spacing, const View& view);

    Detail detail_;
    gl::Buffer uploaded_{"places to draw", GL_STREAM_DRAW};

    gl::Program listSprites_;
    gl::Program sprite_;
    gl::Buffer spriteCount_{"sprite count"};
    gl::Buffer corners_{"sprites"};
    gl::Vertices vertices_{1, false};

    gl::Program splat_;
    gl::Program tone_;
    gl::Buffer density_{"the density image"};
    std::optional<gl::Target> toned_;
};

} // namespace manafield
