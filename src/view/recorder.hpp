#pragma once

#include "io/film.hpp"
#include "view/outlook.hpp"
#include "view/renderer.hpp"

namespace manafield {

/// Films a run, however fast it really goes. It needs the same GL context until forgetGl().
class Recorder {
public:
    Recorder(const std::filesystem::path& path, const FilmShape& shape, const Simulation& simulation);

    /// Call before each step. It takes the frames that fall in that step.
    void shoot(Simulation& simulation, const Outlook& outlook);
    void note(std::span<const Event> events) { effects_.play(events); }
    /// Makes sure of one frame, and hands over the film. Committing that needs no GL, and can take a while.
    std::unique_ptr<Film> finish(Simulation& simulation, const Outlook& outlook);
    /// Call before that context goes. The film goes on in the next.
    void forgetGl() { renderer_.reset(); }
    double seconds() const { return seconds_; }

private:
    glm::ivec2 size_;
    double framesPerSecond_;
    std::unique_ptr<Film> film_;
    std::optional<Renderer> renderer_;
    EffectPlayer effects_;
    double seconds_ = 0;
    double frames_ = 0;
};

} // namespace manafield
