#pragma once

#include "sim/simulation.hpp"

#include <gmock/gmock.h>

namespace manafield::test {

/// Of the default table.
inline constexpr Polarity positive = Polarity::first;
inline constexpr auto negative = static_cast<Polarity>(1);

/// Makes a GL context current for the rest of the process. Any error that GL reports fails the running test.
void requireGl();
gl::ShaderSources checkedShaders();

/// One way to run a step.
struct Backend {
    EngineKind kind = EngineKind::cpu;
    Solver solver = Solver::automatic;
    /// A Highway target, for the cpu engine.
    std::int64_t simd = 0;

    std::string name() const;
    friend std::ostream& operator<<(std::ostream& to, const Backend& backend) { return to << backend.name(); }
};

/// Every engine, solver and available SIMD target.
std::vector<Backend> allBackends();
/// All but the reference.
std::vector<Backend> fastBackends();
/// The gpu engine and the best SIMD target, for tests that take long.
std::vector<Backend> mainBackends();

inline std::vector<Backend> eachEngine() {
    return {{EngineKind::cpu}, {EngineKind::gpu}, {EngineKind::reference}};
}

class BackendTest : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override;
    void TearDown() override;

    static EngineChoice choice(unsigned threads = 0);
    static Simulation start(const Scene& scene, unsigned threads = 0);
    /// From the text of a scene file.
    static Simulation start(std::string_view text);
};

void advance(Simulation& simulation, int steps);

/// A particle in world units.
struct Seen {
    std::uint64_t id;
    Point at;
    Point velocity;
    Polarity polarity;
};

/// By id.
std::vector<Seen> particlesOf(const Simulation& simulation);
std::vector<std::uint64_t> idsOf(const Simulation& simulation);

} // namespace manafield::test

#define RUN_ON(Suite, backends)                                                                                \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::ValuesIn(backends),                                           \
                             [](const auto& run) { return run.param.name(); })
