#include "gl/handle.hpp"
#include "io/scene_reader.hpp"
#include "tests/support/engines.hpp"

namespace manafield::test {

namespace {

/// While it lives, the device refuses one allocation.
class Shortage {
public:
    explicit Shortage(int granted) {
        left = granted;
        allocate = std::exchange(glad_glBufferData,
                                 [](GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
                                     if (left-- != 0)
                                         allocate(target, size, data, usage);
                                 });
        getError =
            std::exchange(glad_glGetError, [] { return left == -1 ? GLenum{GL_OUT_OF_MEMORY} : getError(); });
    }
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;
    ~Shortage() {
        glad_glBufferData = allocate;
        glad_glGetError = getError;
    }

private:
    static inline int left = 0;
    static inline PFNGLBUFFERDATAPROC allocate = nullptr;
    static inline PFNGLGETERRORPROC getError = nullptr;
};

TEST(GpuMemory, AFailedAllocationSaysSoAndChangesNothingWhereverItFalls) {
    requireGl();
    const Scene scene = readScene("fill = [{shape = 'uniform', count = 500, polarity = 'mixed'}]\n"
                                  "wall = [{x = 300, y = 300, width = 40, height = 200}]\n"
                                  "gizmo = [{kind = 'eater', x = 900, y = 500, radius = 300, target = 9}, "
                                  "{kind = 'attractor', x = 9, y = 9}, {kind = 'deleter', x = 99, y = 99}]",
                                  "");
    std::vector<Taker> takers{{{{800, 450}, 700}, 3}};
    for (int i = 0; i < 1500; ++i)
        takers.push_back({{{1.0 * i, 450}, 0.4}, 1});
    const std::vector<std::function<void(Simulation&)>> deeds{
        [&](Simulation& on) { on.apply(LoadScene{scene}); },
        [](Simulation& on) { on.step(); }, // the eater bursts
        [](Simulation& on) { on.apply(AddParticles{{.count = 2000}}); },
        [](Simulation& on) {
            on.apply(EraseParticles{{{500, 500}, 200}});
        },
        [&](Simulation& on) { on.apply(Spend{takers}); },
        [](Simulation& on) { on.apply(ChangeGrain{2}); },
        [](Simulation& on) { on.step(); }};

    Simulation starved(Scene(), {EngineKind::gpu, 0, checkedShaders()}, Solver::mesh);
    Simulation fed(Scene(), starved.choice(), Solver::mesh);
    int failures = 0;
    for (const auto& deed : deeds) {
        // Some of what is granted is kept for the next try, so the refusal moves on one allocation at a time.
        for (int tries = 0;; ++tries, ++failures)
            try {
                const Shortage shortage(tries < 2 ? 0 : 1 + tries / 30);
                deed(starved);
                break;
            } catch (const gl::Error& error) {
                ASSERT_THAT(error.what(), testing::HasSubstr("the GPU has no room"));
                ASSERT_EQ(starved.snapshot().hash(), fed.snapshot().hash()) << error.what();
            }
        deed(fed);
        ASSERT_EQ(starved.snapshot().hash(), fed.snapshot().hash());
    }
    EXPECT_GT(failures, 30);
    EXPECT_GT(starved.state().created.at("eater"), 0);
}

TEST(GpuMemory, PaintingOrEmittingIntoAFullBufferIsRefusedAndKeepsTheBooks) {
    requireGl();
    static PFNGLGETINTEGER64VPROC getLimit = glad_glGetInteger64v;
    glad_glGetInteger64v = [](GLenum name, GLint64* value) {
        getLimit(name, value);
        if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
            *value = 1000 * sizeof(shared::Body);
    };
    Simulation simulation(Scene(), {EngineKind::gpu, 0, checkedShaders()}, Solver::direct);
    glad_glGetInteger64v = getLimit;
    simulation.apply(LoadScene{readScene("fill = [{shape = 'uniform', count = 995}]\n"
                                         "gizmo = [{kind = 'emitter', x = 9, y = 9, rate = 180}]",
                                         "")});
    const auto full = testing::ThrowsMessage<gl::Error>(testing::HasSubstr("at most 1000 particles"));
    EXPECT_THAT([&] { simulation.apply(AddParticles{{.count = 6}}); }, full);
    simulation.step();
    EXPECT_THAT([&] { simulation.step(); }, full);
    EXPECT_EQ(simulation.state().step, 2);
    EXPECT_EQ(simulation.state().census.total(), 998);
    simulation.apply(UseEngine{{EngineKind::cpu}});
    simulation.step();
    EXPECT_EQ(idsOf(simulation).size(), simulation.state().census.total());
    EXPECT_GT(simulation.state().census.total(), 1000);
}

} // namespace

} // namespace manafield::test
