// A GPU that is reset, or gives back garbage, inside this process.
#include "check/self_test.hpp"
#include "gl/handle.hpp"
#include "io/catalogue.hpp"
#include "io/scene_reader.hpp"
#include "platform/gl_device.hpp"
#include "sim/history.hpp"
#include "tests/support/engines.hpp"

#include <cstring>

namespace manafield::test {

namespace {

enum class Damage : std::uint8_t { reset, silence, zeros, ones, noise };

/// While it lives, every read-back after the first few is damaged.
class Failing {
public:
    explicit Failing(Damage how, int goodReadBacks = 0) {
        damage = how;
        left = goodReadBacks;
        readBack =
            std::exchange(glad_glGetBufferSubData, [](GLenum target, GLintptr at, GLsizeiptr size, void* to) {
                const std::span bytes(static_cast<std::uint8_t*>(to), static_cast<std::size_t>(size));
                if (left-- > 0 || damage == Damage::reset) // then only the status tells
                    return readBack(target, at, size, to);
                for (std::size_t i = 0; i < bytes.size() && damage != Damage::silence; ++i)
                    bytes[i] = static_cast<std::uint8_t>(damage == Damage::zeros  ? 0
                                                         : damage == Damage::ones ? 0xff
                                                                                  : scramble(i));
            });
        status = std::exchange(glad_glGetGraphicsResetStatusARB, [] {
            return left < 0 && damage == Damage::reset ? GLenum{GL_GUILTY_CONTEXT_RESET_ARB}
                                                       : GLenum{GL_NO_ERROR};
        });
    }
    Failing(const Failing&) = delete;
    Failing& operator=(const Failing&) = delete;
    ~Failing() {
        glad_glGetBufferSubData = readBack;
        glad_glGetGraphicsResetStatusARB = status;
    }

private:
    static inline Damage damage = Damage::reset;
    static inline int left = 0;
    static inline PFNGLGETBUFFERSUBDATAPROC readBack = nullptr;
    static inline PFNGLGETGRAPHICSRESETSTATUSARBPROC status = nullptr;
};

class GpuFault : public testing::Test {
protected:
    void SetUp() override { requireGl(); }

    const Scene scene =
        readScene("fill = [{shape = 'uniform', count = 400, polarity = 'mixed'}]\n"
                  "gizmo = [{kind = 'emitter', x = 5, y = 5}, {kind = 'eater', x = 700, y = 300}]",
                  "");
    const EngineChoice gpu{EngineKind::gpu};
};

TEST_F(GpuFault, TheContextAsksToHearOfResets) {
    GLint strategy = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_ARB, &strategy);
    EXPECT_EQ(strategy, GL_LOSE_CONTEXT_ON_RESET_ARB);
}

TEST_F(GpuFault, IsNoticedInEveryKindOfReadBackAndNeverForgotten) {
    const std::vector<Taker> takers{{{{800, 450}, 300}, 3}};
    const std::vector<std::function<void(Simulation&)>> deeds{
        [](Simulation& on) { on.step(); },
        [](Simulation& on) { on.snapshot(); },
        [](Simulation& on) {
            on.engine().patches({{8, 8}});
        },
        [](Simulation& on) { on.engine().pushes(on.state().scene.rules, on.plan()); },
        [](Simulation& on) {
            on.apply(EraseParticles{{{500, 500}, 200}});
        },
        [&](Simulation& on) { on.apply(Spend{takers}); }};
    for (const Damage damage : {Damage::reset, Damage::silence, Damage::zeros, Damage::ones, Damage::noise})
        for (const auto& deed : deeds) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(damage) << ", " << &deed - deeds.data());
            Simulation simulation(scene, gpu);
            const State before = simulation.state();
            {
                const Failing failing(damage);
                EXPECT_THROW(deed(simulation), gl::Fault);
            }
            EXPECT_TRUE(simulation.engine().failed());
            EXPECT_THROW(simulation.snapshot(), gl::Fault);
            EXPECT_EQ(simulation.state().removed, before.removed);
        }
}

TEST_F(GpuFault, CostsAHistoryNoEditWhereverItFallsAndHoweverLargeTheState) {
    for (const std::size_t budget : {100'000'000U, 1000U})
        for (int goodReadBacks = 0; goodReadBacks < 12; goodReadBacks += 2) {
            Simulation simulation(scene, {EngineKind::cpu});
            History history(simulation, budget);
            const auto twice = [&](const auto& deed) {
                for (int tries = 0; tries < 2; ++tries)
                    try {
                        return deed();
                    } catch (const gl::Fault&) {
                        history.leaveGpu();
                    }
            };
            const Failing failing(Damage::noise, goodReadBacks);
            twice([&] { history.apply(UseEngine{gpu}, {"engine"}); });
            for (int turn = 0; turn < 12; ++turn) {
                twice([&] { history.step(); });
                twice([&] { history.apply(AddGizmo{scene.newGizmo(gizmoKind("probe"), {9, 9})}, {"place"}); });
                twice([&] { history.apply(AddParticles{{.count = 5}}, {"brush"}); });
            }
            const State& state = simulation.state();
            ASSERT_EQ(simulation.engine().kind(), EngineKind::cpu);
            EXPECT_EQ(state.scene.gizmos.size(), 14);
            EXPECT_EQ(state.created.at("placed"), 60);
            EXPECT_EQ(idsOf(simulation).size(), state.census.total());
            EXPECT_GE(state.step, 12);

            const std::uint64_t hash = simulation.snapshot().hash();
            history.seek(2);
            EXPECT_EQ(simulation.engine().kind(), EngineKind::cpu);
            history.seek(100);
            EXPECT_EQ(simulation.snapshot().hash(), hash);
        }
}

TEST_F(GpuFault, LeavesARewoundRunWhereItWas) {
    Simulation simulation(scene, gpu);
    History history(simulation, 100'000'000);
    for (int step = 0; step < 9; ++step)
        history.step();
    history.seek(4);
    EXPECT_EQ(history.leaveGpu(), 0);
    EXPECT_EQ(simulation.engine().kind(), EngineKind::cpu);
    EXPECT_EQ(simulation.state().step, 4);
    EXPECT_EQ(history.timeline().extent().last, 9);
}

TEST_F(GpuFault, AGarbageCountInABufferTakesNoLoopOutOfRange) {
    gl::ShaderSources shaders = checkedShaders(); // a loop that ran on would be an Error, and no Fault
    std::string& text = shaders.files.at("compute/erase.comp");
    text.insert(text.rfind('}'), "atomicOr(totals.offers, 0xf0000000u);\n");
    Simulation simulation(scene, {EngineKind::gpu, 0, shaders});
    EXPECT_THROW(simulation.engine().resolve({.takers = {{{{800, 450}, 300}, 3}}}), gl::Fault);
}

TEST_F(GpuFault, FailsTheSelfTestWhichASoundDevicePasses) {
    EXPECT_EQ(selfTestFailure(), std::nullopt);
    const Failing failing(Damage::noise, 9);
    EXPECT_THAT(selfTestFailure(), testing::Optional(testing::HasSubstr("nonsense")));
}

TEST(GpuScenes, EveryBuiltInOneRuns) {
    requireGl();
    for (const BuiltInScene& builtIn : builtInScenes()) {
        if (builtIn.workload)
            continue;
        Simulation simulation(openScene(builtIn.name), {EngineKind::gpu});
        advance(simulation, simulation.state().census.total() > 50'000 ? 1 : 10);
        EXPECT_EQ(simulation.engine().particles().size(), simulation.state().census.total()) << builtIn.name;
    }
}

} // namespace

} // namespace manafield::test
