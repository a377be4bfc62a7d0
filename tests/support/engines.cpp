#include "tests/support/engines.hpp"

#include "check/accuracy.hpp"
#include "check/headless_engine.hpp"
#include "gl/handle.hpp"
#include "io/scene_reader.hpp"
#include "platform/environment.hpp"
#include "platform/file.hpp"

#include <fmt/format.h>
#include <hwy/highway.h>

namespace manafield::test {

void requireGl() {
    static const auto context = [] {
        auto opened = gl::HeadlessContext::open(deviceOfEnvironment());
        EXPECT_THAT(gl::Device::current().renderer, testing::HasSubstr(environmentValue("GALLIUM_DRIVER")));
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(
            [](GLenum source, GLenum type, GLuint, GLenum, GLsizei, const char* message, const void*) {
                if (source == GL_DEBUG_SOURCE_API &&
                    (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR))
                    ADD_FAILURE() << "GL: " << message;
            },
            nullptr);
        return opened;
    }();
}

gl::ShaderSources checkedShaders() {
    gl::ShaderSources shaders = gl::ShaderSources::builtIn();
    shaders.checked = true;
    return shaders;
}

std::string Backend::name() const {
    if (kind == EngineKind::reference)
        return "reference";
    return fmt::format("{}_{}{}{}", nameOf(kind), nameOf(solver), simd != 0 ? "_" : "",
                       simd != 0 ? hwy::TargetName(simd) : "");
}

std::vector<Backend> fastBackends() {
    std::vector<Backend> backends;
    for (const Solver solver : {Solver::direct, Solver::cells, Solver::mesh}) {
        backends.push_back({EngineKind::gpu, solver});
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
            backends.push_back({EngineKind::cpu, solver, target});
    }
    return backends;
}

std::vector<Backend> allBackends() {
    std::vector<Backend> backends = fastBackends();
    backends.push_back({EngineKind::reference, Solver::direct});
    return backends;
}

std::vector<Backend> mainBackends() {
    std::vector<Backend> backends = fastBackends();
    const std::int64_t best = hwy::SupportedAndGeneratedTargets().front();
    std::erase_if(backends, [&](const Backend& backend) { return backend.simd != 0 && backend.simd != best; });
    return backends;
}

void BackendTest::SetUp() {
    hwy::SetSupportedTargetsForTest(GetParam().simd);
    if (GetParam().kind == EngineKind::gpu)
        requireGl();
}

void BackendTest::TearDown() {
    hwy::SetSupportedTargetsForTest(0);
}

EngineChoice BackendTest::choice(unsigned threads) {
    return {GetParam().kind, threads, checkedShaders()};
}

Simulation BackendTest::start(const Scene& scene, unsigned threads) {
    return {scene, choice(threads), GetParam().solver};
}

Simulation BackendTest::start(std::string_view text) {
    return start(readScene(text, "test"));
}

void advance(Simulation& simulation, int steps) {
    for (int step = 0; step < steps; ++step)
        simulation.step();
}

std::vector<Seen> particlesOf(const Simulation& simulation) {
    std::vector<Seen> seen;
    for (const Particle& particle : sortedById(simulation.engine().particles()))
        seen.push_back({particle.id, simulation.state().scene.world.pointOf(particle.place), particle.velocity,
                        particle.polarity});
    return seen;
}

std::vector<std::uint64_t> idsOf(const Simulation& simulation) {
    std::vector<std::uint64_t> ids;
    for (const Seen& particle : particlesOf(simulation))
        ids.push_back(particle.id);
    return ids;
}

} // namespace manafield::test
