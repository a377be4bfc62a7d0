#pragma once

#include "io/film.hpp"
#include "view/renderer.hpp"

namespace manafield {

/// Films a run, however fast it really goes. It needs one GL context for all its life.
class Recorder {
public:
    Recorder(const std::filesystem::path& path, const FilmShape& shape, const Simulation& simulation);

    /// Call before each step. It takes the frames that fall in that step.
    void shoot(Simulation& simulation, const Display& display, const Camera& camera = {});
    /// Makes sure of one frame, and hands over the film. Committing that needs no GL, and can take a while.
    std::unique_ptr<Film> finish(Simulation& simulation, const Display& display, const Camera& camera = {});
    double seconds() const { return seconds_; }

private:
    glm::ivec2 size_;
    double framesPerSecond_;
    std::unique_ptr<Film> film_;
    Renderer renderer_;
    double seconds_ = 0;
    double frames_ = 0;
};

} // namespace manafield
