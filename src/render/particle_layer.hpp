#pragma once

#include "gl/program.hpp"
#include "gl/target.hpp"
#include "gl/texture.hpp"
#include "gl/vertices.hpp"
#include "view/render_snapshot.hpp"
#include "view/view.hpp"

namespace manafield {

/// `quick` is for a software GL that has to keep a frame rate.
enum class Detail : std::uint8_t { full, quick };

/// Draws particles as sprites while they can be told apart, and otherwise as a density image. That image also
/// carries the heat map and the trails.
class ParticleLayer {
public:
    ParticleLayer(const gl::ShaderSources& shaders, Detail detail);

    void draw(const RenderSnapshot& snapshot, const View& view);

private:
    const gl::Buffer& onDevice(const Dots& dots);
    /// How many are in view; empty if they are too many for sprites.
    std::optional<std::uint32_t> listSprites(const gl::Buffer& places, std::size_t count, double radius,
                                             const View& view);
    void drawSprites(std::uint32_t sprites, const PolarityTable& table, double radius, const View& view);
    void drawImage(const gl::Buffer& places, const RenderSnapshot& snapshot, double spacing, bool underSprites,
                   const View& view);
    /// The share of the trails that is left since the last frame.
    double fadeTrails(const State& state, const View& view, std::size_t texels);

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
    gl::Texture heat_;

    struct Moment {
        double time;
        Census census;
        Camera camera;
    };

    gl::Buffer trails_{"trails"};
    std::optional<Moment> trailsAt_;
};

} // namespace manafield
