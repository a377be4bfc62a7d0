#include "playback/playback.hpp"
#include "platform/gl_error.hpp"

namespace manafield {

std::vector<Event> Playback::step(const ViewSettings& view, const std::function<void()>& takeStep) {
    for (auto& [path, recorder] : films_)
        recorder.shoot(simulation_, view);
    const Stopwatch stopwatch;
    takeStep();
    clock_.count(simulation_.state().scene.rules.timestep, stopwatch.seconds());
    try {
        if (log_)
            log_->add(simulation_);
    } catch (const gl::Fault&) {
        throw;
    } catch (const std::runtime_error&) { // it must not cost the run
        logFailure_ = std::current_exception();
        log_.reset();
    }
    return takeEvents();
}

std::vector<Event> Playback::takeEvents() {
    std::vector<Event> events = simulation_.events().take();
    for (auto& [path, recorder] : films_)
        recorder.note(events);
    return events;
}

void Playback::finishLog() {
    if (logFailure_)
        std::rethrow_exception(logFailure_);
    if (log_)
        log_->commit();
}

void Playback::startFilm(const std::filesystem::path& path, const FilmShape& shape) {
    films_.try_emplace(path, path, shape, simulation_.state().scene.world);
    simulation_.events().watch();
}

std::unique_ptr<Film> Playback::stopFilm(const std::filesystem::path& path, const ViewSettings& view) {
    return films_.extract(path).mapped().finish(simulation_, view);
}

Image Playback::picture(const Overlays& overlays, std::optional<glm::ivec2> size) {
    const Torus& world = simulation_.state().scene.world;
    return stills_.picture(simulation_, overlays, size ? pictureView(world, {}, *size) : wholeWorld(world));
}

void Playback::forgetGl() {
    stills_.forgetGl();
    for (auto& [path, recorder] : films_)
        recorder.forgetGl();
}

} // namespace manafield
