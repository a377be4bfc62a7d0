#pragma once

#include "gl/headless.hpp"
#include "view/recorder.hpp"

#include <filesystem>

namespace manafield::cli {

/// The command line, checked. An option that was not given is empty.
struct Options {
    std::vector<std::string> scenes;
    std::optional<EngineKind> engine;
    std::optional<Solver> solver;
    unsigned threads = 0;
    std::optional<std::filesystem::path> shaders;
    /// From --set and --seed.
    std::vector<std::string> settings;
    std::vector<std::filesystem::path> outputs;
    std::optional<std::filesystem::path> log;
    /// The size is also that of pictures.
    FilmShape film;
    bool json = false;

    std::optional<std::uint64_t> steps;
    std::optional<double> seconds;
    bool paused = false;
    std::optional<std::uint64_t> frames;

    gl::ShaderSources shaderSources() const;
};

/// The engine that the options ask for, and the GL context that it needs, if any.
class HeadlessEngine {
public:
    explicit HeadlessEngine(const Options& options);

    const EngineChoice& choice() const { return choice_; }
    /// For drawing, which needs GL whatever the engine.
    void requireGl();

private:
    std::unique_ptr<gl::HeadlessContext> context_;
    EngineChoice choice_;
};

} // namespace manafield::cli
