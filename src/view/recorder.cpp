#include "view/recorder.hpp"

namespace manafield {

Recorder::Recorder(const std::filesystem::path& path, const FilmShape& shape, const Simulation& simulation)
    : size_(shape.size.value_or((wholeWorld(simulation.state().scene.world).framebuffer() + 1) / 2 * 2)),
      framesPerSecond_(shape.framesPerSecond), film_(std::make_unique<Film>(path, size_, framesPerSecond_)),
      renderer_(std::in_place, simulation.choice().shaders, Detail::full) {}

void Recorder::shoot(Simulation& simulation, const Outlook& outlook) {
    const Scene& scene = simulation.state().scene;
    effects_.use(outlook.effects);
    effects_.advance(scene.rules.timestep);
    seconds_ += scene.rules.timestep;
    const double due = std::ceil((seconds_ - 1e-3 * scene.rules.timestep) * framesPerSecond_);
    if (frames_ >= due)
        return;
    if (!renderer_)
        renderer_.emplace(simulation.choice().shaders, Detail::full);
    const Image frame = renderer_->picture({simulation, outlook.display},
                                           pictureView(scene.world, outlook.camera, size_), effects_.motes());
    for (; frames_ < due; ++frames_)
        film_->add(frame);
}

std::unique_ptr<Film> Recorder::finish(Simulation& simulation, const Outlook& outlook) {
    if (frames_ == 0)
        shoot(simulation, outlook);
    return std::move(film_);
}

} // namespace manafield
