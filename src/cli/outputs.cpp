#include "cli/outputs.hpp"

#include "core/text.hpp"
#include "io/output_file.hpp"
#include "io/particle_csv.hpp"
#include "view/renderer.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

enum class Format : std::uint8_t { csv, png };

Format formatOf(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 2> extensions{".csv", ".png"};
    return static_cast<Format>(chooseName(fmt::format("--out {}: the extension", path.string()),
                                          path.extension().string(), extensions));
}

} // namespace

void checkOutputs(const Options& options) {
    for (const std::filesystem::path& path : options.outputs) {
        formatOf(path);
        const OutputFile trial(path);
    }
}

bool wantsPicture(const Options& options) {
    return std::any_of(options.outputs.begin(), options.outputs.end(),
                       [](const auto& path) { return formatOf(path) == Format::png; });
}

void writeOutputs(const Options& options, const Simulation& simulation, const gl::ShaderSources& shaders) {
    const State& state = simulation.state();
    for (const std::filesystem::path& path : options.outputs)
        if (formatOf(path) == Format::csv)
            writeParticleCsv(path, simulation.snapshot());
        else
            writePng(path, Renderer(shaders, Detail::full)
                               .picture(state, simulation.engine().places(), wholeWorld(state.scene.world)));
}

} // namespace manafield::cli
