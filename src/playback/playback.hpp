#pragma once

#include "io/step_log.hpp"
#include "playback/recorder.hpp"
#include "playback/step_clock.hpp"
#include <functional>

namespace manafield {

/// Steps a simulation by the clock, and feeds its films and its log. The window and `run` both step through
/// this.
class Playback {
public:
    explicit Playback(Simulation& simulation) : simulation_(simulation) {}

    Simulation& simulation() const { return simulation_; }
    StepClock& clock() { return clock_; }
    std::uint64_t stepsDue() const { return clock_.stepsDue(simulation_.state().scene.rules.timestep); }

    /// `takeStep` steps the simulation, perhaps by way of a history. Returns what happened.
    std::vector<Event> step(const ViewSettings& view, const std::function<void()>& takeStep);
    /// Those since the last call, which the films get too.
    std::vector<Event> takeEvents();

    void startLog(const std::filesystem::path& path) { log_.emplace(path, simulation_.state()); }
    /// Throws what went wrong with it on the way.
    void finishLog();

    void startFilm(const std::filesystem::path& path, const FilmShape& shape);
    const Recorder& film(const std::filesystem::path& path) const { return films_.at(path); }
    /// As Recorder::finish().
    std::unique_ptr<Film> stopFilm(const std::filesystem::path& path, const ViewSettings& view);
    /// Of the whole world. It shows trails from the pictures that were made just before.
    Image picture(const Overlays& overlays, std::optional<glm::ivec2> size);
    /// Call before the GL context goes. Films go on in the next.
    void forgetGl();

private:
    Simulation& simulation_;
    StepClock clock_;
    std::optional<StepLog> log_;
    std::exception_ptr logFailure_;
    std::map<std::filesystem::path, Recorder> films_;
    OffscreenRenderer stills_;
};

} // namespace manafield
