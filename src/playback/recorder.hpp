#pragma once

#include "io/film.hpp"
#include "render/offscreen.hpp"

namespace manafield {

/// Films a run, however fast it really goes.
class Recorder {
public:
    Recorder(const std::filesystem::path& path, const FilmShape& shape, const Torus& world);

    /// Call before each step. It takes the frames that fall in that step. Only a fault of the GPU is thrown:
    /// any other failure ends this film alone, and waits for finish().
    void shoot(Simulation& simulation, const ViewSettings& view);
    void note(std::span<const Event> events) { effects_.play(events); }
    /// Makes sure of one frame, and hands over the film. Committing that needs no GL, and can take a while.
    std::unique_ptr<Film> finish(Simulation& simulation, const ViewSettings& view);
    void forgetGl() { renderer_.forgetGl(); }

    double seconds() const { return seconds_; }
    bool failed() const { return failure_ != nullptr; }

private:
    glm::ivec2 size_;
    double framesPerSecond_;
    std::unique_ptr<Film> film_;
    OffscreenRenderer renderer_;
    EffectPlayer effects_;
    double seconds_ = 0;
    double frames_ = 0;
    std::exception_ptr failure_;
};

} // namespace manafield
