#pragma once

#include "check/headless_engine.hpp"
#include "io/film.hpp"
#include "lab/refill.hpp"

#include <filesystem>

namespace manafield::cli {

/// The command line, checked. An option that was not given is empty.
struct Options {
    std::vector<std::string> scenes;
    std::optional<EngineKind> engine;
    std::optional<Solver> solver;
    unsigned threads = 0;
    std::string device = deviceOfEnvironment();
    std::optional<std::filesystem::path> shaders;
    /// From --set and --seed.
    std::vector<std::string> settings;
    std::vector<std::filesystem::path> outputs;
    std::optional<std::filesystem::path> log;
    /// The size is also that of pictures.
    FilmShape film;
    std::optional<std::filesystem::path> effects;
    bool effectsOff = false;
    bool json = false;

    std::optional<std::uint64_t> steps;
    std::optional<double> seconds;
    bool paused = false;
    std::optional<std::uint64_t> frames;
    std::optional<std::filesystem::path> inspect;

    RefillTrial trial;
    /// As typed.
    std::vector<std::string> variations;
    std::string shard = "1/1";
    std::optional<double> refill;
    std::string adjust = "rules.range";

    /// The one scene. Without it, throws an InputError that shows the example.
    const std::string& scene(std::string_view example) const;
    gl::ShaderSources shaderSources() const;
    /// Says so if `auto` passes over a GPU.
    HeadlessEngine openEngine() const;
};

} // namespace manafield::cli
