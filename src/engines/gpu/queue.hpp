#pragma once

#include "core/profile.hpp"
#include "engines/gpu/results.hpp"
#include "gl/program.hpp"

#include <functional>
#include <optional>

namespace manafield::gpu {

/// The particles on the device. Deleted ones stay until the next sort.
struct ParticleBuffers {
    gl::Buffer places{"places"};
    gl::Buffer bodies{"velocities and ids"};

    std::size_t slots() const { return places.bytes() / sizeof(glm::uvec2); }

    void reserve(std::size_t slots) {
        places.reserve(slots * sizeof(glm::uvec2));
        bodies.reserve(slots * sizeof(shared::Body));
    }
    void resize(std::size_t slots) {
        reserve(slots); // so that a failure leaves both as they were
        places.resize(slots * sizeof(glm::uvec2));
        bodies.resize(slots * sizeof(shared::Body));
    }
};

/// A shader under shaders/compute, without its extension, and its OPTIONS.
struct Kernel {
    std::string_view name;
    std::uint32_t options = 0;
};

/// The buffers for this many reaches are there from the start, so that a series of takes cannot run out of
/// memory half way.
inline constexpr std::size_t longestWave = 1024;

/// What the line of sight from a gizmo may cost a particle, in pairs.
inline constexpr double pairsPerLongSight = 30;

/// Runs the dispatches of one step: begin(), any number of runs, and finish() with the one read-back.
class Queue {
public:
    /// Compiles every compute shader, so that a broken one is reported now.
    explicit Queue(gl::ShaderSources sources);

    void begin(const shared::StepConstants& constants, Profile* profile, std::size_t comparisons = 0);
    /// In place of a sort, so that results that were wiped cannot pass for finding nothing.
    void markSorted(std::size_t count) {
        results_.fill(offsetof(shared::Totals, sorted), sizeof(std::uint32_t),
                      static_cast<std::uint32_t>(count));
    }
    void run(Kernel kernel, std::size_t groups, gl::Bindings bindings, std::optional<glm::uvec4> job = {});

    /// Calls run(first, end) over the items, in slices that are short enough for a driver's watchdog.
    void forSlices(std::size_t items, double pairsPerItem,
                   const std::function<void(std::size_t, std::size_t)>& run, std::size_t longest = SIZE_MAX);

    struct Passes {
        std::size_t items;
        std::size_t passes;
        /// Expected per item and pass.
        double candidates;
    };

    /// One invocation per item and pass, in such slices.
    void runInPasses(Kernel kernel, const Passes& work, gl::Bindings bindings, std::uint32_t argument = 0);
    /// Charges the device's time since the last call to a stage, if there is a profile.
    void endStage(Stage stage);
    Results finish();

    /// For a shader that includes tiles.glsl.
    std::uint32_t wallOptions() const { return constants_.walls.tiles.x > 0 ? shared::amongWalls : 0; }
    const shared::StepConstants& constants() const { return constants_; }
    /// Timed on the device when it is first asked for. Only slices and estimates depend on it, and never a
    /// result.
    double pairsPerSecond();
    /// Laid out as Results says. begin() clears it.
    const gl::Buffer& results() const { return results_; }

private:
    const gl::Program& programFor(Kernel kernel);
    void stamp();

    gl::ShaderSources sources_;
    std::optional<double> pairsPerSecond_;
    std::map<std::pair<std::string, std::uint32_t>, gl::Program> programs_;
    std::optional<gl::IndexCheck> indexCheck_;
    shared::StepConstants constants_{};
    gl::Buffer uniforms_{"step constants", GL_DYNAMIC_DRAW};
    gl::Buffer results_{"results"};
    Profile* profile_ = nullptr;
    std::vector<gl::Handle> timestamps_;
    std::size_t stamps_ = 0;
    std::vector<Stage> stages_;
};

} // namespace manafield::gpu
