#include "check/verify.hpp"
#include "gl/handle.hpp"
#include "io/catalogue.hpp"
#include "tests/support/engines.hpp"

#include <regex>

namespace manafield::test {

namespace {

gl::ShaderSources broken(const std::string& file, std::string_view from, std::string_view to) {
    gl::ShaderSources shaders = checkedShaders();
    std::string& text = shaders.files.at(file);
    text.replace(text.find(from), from.size(), to);
    return shaders;
}

std::string firstStageThatDiffers(const gl::ShaderSources& shaders) {
    requireGl();
    const Scene scene{.rules = {.strength = 6000, .annihilation = 20},
                      .fills = {{.count = 1500, .polarity = "mixed"}}};
    Simulation simulation(scene, {EngineKind::gpu, 0, shaders}, Solver::mesh);
    const Workers workers(0);
    return Verifier(simulation.snapshot(), workers)
        .check(simulation.engine(), simulation.plan())
        .miss.value_or(Miss{"none", ""})
        .stage;
}

TEST(GpuVerify, NamesTheStageOfABrokenShader) {
    EXPECT_EQ(firstStageThatDiffers(checkedShaders()), "none");
    EXPECT_EQ(firstStageThatDiffers(broken("shared/law.glsl", "term.x * dx", "term.x * dx * 1.005f")), "push");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/mesh_deposit.comp", "1.5f * length", "0.5f * length")),
              "push");
    EXPECT_EQ(firstStageThatDiffers(broken("shared/law.glsl", "sums.z + term.y", "sums.z + 1.1f * term.y")),
              "crowd");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/react.comp", ".partner == slot", ".partner != nobody")),
              "react or move");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/react.comp", "partner < constants.count", "false")),
              "react");
    EXPECT_EQ(firstStageThatDiffers(
                  broken("compute/compare.comp", "own.push, exact.xy", "own.push, 1.01f * exact.xy")),
              "check");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/move.comp", "drive += more", "drive -= more")), "move");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/erase.comp", "eraser = erasers.x", "eraser = 1u")),
              "erase");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/take.comp", "return uvec3(float", "return uvec3(~float")),
              "take");
    EXPECT_EQ(firstStageThatDiffers(broken("compute/look.comp", "if (counting)", "if (counting && i > 0u)")),
              "look");
}

TEST(GpuChecks, AnIndexOutOfRangeIsCaught) {
    EXPECT_THROW(firstStageThatDiffers(broken("compute/move.comp", "slot = item()", "slot = item() + 1u")),
                 gl::Error);
}

TEST(GpuSteps, WithSoManyGizmosThatDispatchesAreSlicedAgreeWithTheCpu) {
    requireGl();
    const Scene scene{.rules = {.strength = 0}, .fills = {{.count = 30'000}}};
    Request request;
    for (std::uint64_t i = 0; i < 2400; ++i) {
        const auto spot = [&](std::uint64_t key) {
            return KeyedRandom(i).keyed(key).inUnitSquare() * scene.world.size();
        };
        if (i % 2 == 0)
            request.forceFields.emplace_back(Stream{spot(0), {1, 0}, 50, 50, 8});
        i % 4 == 0 ? request.takers.push_back({{spot(1), 9}, 2}) : request.erasers.push_back({spot(1), 3});
        request.counters.push_back({spot(2), 5});
    }
    std::vector<Report> reports;
    for (const EngineKind kind : {EngineKind::gpu, EngineKind::cpu}) {
        Simulation simulation(scene, {kind, 0, checkedShaders()});
        reports.push_back(simulation.engine().step(scene.rules, simulation.plan(), request, {}).value());
    }
    EXPECT_TRUE(reports[0].erased == reports[1].erased);
    EXPECT_TRUE(reports[0].taken == reports[1].taken);
    EXPECT_TRUE(reports[0].counted == reports[1].counted);
}

TEST(GpuSteps, ReadBackOnceAndOnlyAFewBytes) {
    requireGl();
    Simulation simulation(openScene("eaters"), {EngineKind::gpu});
    advance(simulation, 3); // past the thorough checks of a new field
    Profile profile;
    simulation.engine().recordInto(&profile);
    advance(simulation, 5);
    EXPECT_EQ(profile.readBacks, 5);
    EXPECT_LE(profile.bytesRead, 5 * (sizeof(shared::Totals) +
                                      (1 + 2 * simulation.state().scene.gizmos.size()) * sizeof(shared::Tally) +
                                      simulation.plan().check.samples * sizeof(shared::Comparison)));
}

TEST(Shaders, ThatAreSharedNeverIndexAVectorByAVariable) {
    // A loop over the axes that did so never ended on an NVIDIA GPU, and software GL cannot show that.
    const gl::ShaderSources shaders = gl::ShaderSources::builtIn();
    for (const auto& [name, text] : shaders.files)
        EXPECT_FALSE(name.starts_with("shared/") && name != "shared/layouts.glsl" &&
                     std::regex_search(text, std::regex(R"([\w)]\[)")))
            << name;
}

TEST(Shaders, StayWithinWhatEveryGl43DriverGuarantees) {
    const gl::ShaderSources shaders = gl::ShaderSources::builtIn();
    const std::regex storage(R"(std430, binding = (\d+))");
    int blocks = 0;
    for (const auto& [name, text] : shaders.files) {
        EXPECT_EQ(text.find("#extension"), std::string::npos) << name;
        for (std::sregex_iterator match(text.begin(), text.end(), storage); match != std::sregex_iterator();
             ++match, ++blocks) {
            EXPECT_LT(std::stoi((*match)[1]), 8) << name;
            EXPECT_FALSE(name.ends_with(".vert")) << name;
        }
    }
    EXPECT_GT(blocks, 40);
    EXPECT_LE(sizeof(glm::vec2) * 2 * shared::longestGpuLine, 32768);
}

} // namespace

} // namespace manafield::test
