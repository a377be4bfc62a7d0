#include "playback/recorder.hpp"
#include "platform/gl_error.hpp"

namespace manafield {

Recorder::Recorder(const std::filesystem::path& path, const FilmShape& shape, const Torus& world)
    : size_(shape.size.value_or((wholeWorld(world).framebuffer() + 1) / 2 * 2)),
      framesPerSecond_(shape.framesPerSecond), film_(std::make_unique<Film>(path, size_, framesPerSecond_)) {}

void Recorder::shoot(Simulation& simulation, const ViewSettings& view) {
    const Scene& scene = simulation.state().scene;
    effects_.use(view.effects);
    effects_.advance(scene.rules.timestep);
    seconds_ += scene.rules.timestep;
    const double due = std::ceil((seconds_ - 1e-3 * scene.rules.timestep) * framesPerSecond_);
    if (frames_ >= due || failed())
        return;
    try {
        const Image frame = renderer_.picture(simulation, view.overlays,
                                              pictureView(scene.world, view.camera, size_), effects_.motes());
        for (; frames_ < due; ++frames_)
            film_->add(frame);
    } catch (const gl::Fault&) {
        throw;
    } catch (const std::runtime_error&) {
        failure_ = std::current_exception();
    }
}

std::unique_ptr<Film> Recorder::finish(Simulation& simulation, const ViewSettings& view) {
    if (frames_ == 0)
        shoot(simulation, view);
    if (failure_)
        std::rethrow_exception(failure_);
    return std::move(film_);
}

} // namespace manafield
