#pragma once

#include "io/film.hpp"
#include "sim/simulation.hpp"
#include "view/outlook.hpp"

namespace manafield::cli {

/// The outputs that need GL, and the same context until forgetGl().
class Pictures {
public:
    Pictures() = default;
    Pictures(const Pictures&) = delete;
    Pictures& operator=(const Pictures&) = delete;
    virtual ~Pictures() = default;

    virtual Image picture(const Display& display) = 0;
    virtual void startFilm(const std::filesystem::path& path) = 0;
    virtual void shoot(const std::filesystem::path& film, const Outlook& outlook) = 0;
    virtual void note(std::span<const Event> events) = 0;
    virtual void finishFilm(const std::filesystem::path& film, const Display& display) = 0;
    virtual void forgetGl() = 0;
};

std::unique_ptr<Pictures> makePictures(Simulation& simulation, const FilmShape& shape);

} // namespace manafield::cli
