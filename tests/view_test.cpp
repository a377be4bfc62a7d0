#include "app/input/actions.hpp"
#include "app/input/keymap.hpp"
#include "io/scene_reader.hpp"
#include "render/renderer.hpp"
#include "tests/support/engines.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace manafield::test {

namespace {

glm::ivec3 colourAt(const Image& image, int x, int y) {
    const auto at = 3 * static_cast<std::size_t>(y * image.size.x + x);
    return {image.pixels.at(at), image.pixels.at(at + 1), image.pixels.at(at + 2)};
}

bool isAmber(glm::ivec3 colour) {
    return colour.r > 70 && colour.r > colour.b + 30;
}

bool isBlue(glm::ivec3 colour) {
    return colour.b > 70 && colour.b > colour.r + 30;
}

bool isDark(glm::ivec3 colour) {
    return colour.r < 20 && colour.b < 25;
}

Image pictureOf(std::string_view scene, EngineKind engine = EngineKind::cpu, const Camera& camera = {},
                Detail detail = Detail::full) {
    requireGl();
    Simulation simulation(readScene(scene, "test"), {engine});
    const gl::IndexCheck check;
    check.bind();
    Image image = Renderer(checkedShaders(), detail)
                      .picture({simulation, simulation.state().scene.overlays}, {Torus(), camera, {1600, 900}});
    check.require();
    return image;
}

TEST(View, PixelsAndPointsConvertBothWaysAtAnyZoomAndWindowShape) {
    for (const glm::ivec2 window : {glm::ivec2(1600, 900), {800, 800}, {3001, 500}}) {
        const Point pixel = Point(window) * 0.45;
        const View fitted(Torus(), {}, window);
        const View zoomed(Torus(), fitted.zoomedAt(pixel, 7), window);
        EXPECT_LT(Torus().distance(zoomed.pointAt(pixel), fitted.pointAt(pixel)), 1e-9);
        EXPECT_NEAR(zoomed.pixelOf(zoomed.pointAt(pixel)).x, pixel.x, 1e-6);
        EXPECT_EQ(zoomed.viewport(), window);
        const View panned(Torus(), zoomed.draggedBy({30, -9}), window);
        EXPECT_LT(Torus().distance(panned.pointAt(pixel + Point(30, -9)), zoomed.pointAt(pixel)), 1e-9);
    }
    EXPECT_EQ(View(Torus(), {}, {800, 800}).viewport(), glm::ivec2(800, 450));
    EXPECT_FALSE(View(Torus(), {}, {800, 800}).shows({400, 100}));
    EXPECT_TRUE(std::isfinite(View(Torus(), {}, {0, 0}).pointAt({5, 5}).x));
}

TEST(Shortcuts, NoTwoActionsOrGizmosHaveTheSameDefaultKey) {
    const app::Keymap defaults;
    for (const auto& [name, chord] : defaults.all())
        EXPECT_EQ(app::Keymap().bind(name, chord), "") << name << " has the key " << chord.name() << " too";
}

TEST(Shortcuts, TheLimitMovesInRoundStepsThatUndoEachOther) {
    EXPECT_EQ(app::roundStep(5000, true), 6000);
    EXPECT_EQ(app::roundStep(1200, true), 1500);
    EXPECT_EQ(app::roundStep(1200, false), 1000);
    EXPECT_EQ(app::roundStep(0, false), 0);
    EXPECT_EQ(app::roundStep(mostParticles, true), mostParticles);
    for (std::size_t limit = 0; limit < mostParticles; limit = app::roundStep(limit, true))
        EXPECT_EQ(app::roundStep(app::roundStep(limit, true), false), limit);
}

TEST(GpuDrawing, AParticleOnACornerShowsInAllFourFromEitherEngine) {
    for (const EngineKind engine : {EngineKind::cpu, EngineKind::gpu}) {
        const Image image =
            pictureOf("fill = [{shape = 'points', polarity = 'mixed', points = [[0, 0], [400, 200]]}]", engine);
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1599, 0}, {0, 899}, {1599, 899}})
            EXPECT_TRUE(isAmber(colourAt(image, corner.x, corner.y)));
        EXPECT_TRUE(isBlue(colourAt(image, 400, 200)));
        EXPECT_TRUE(isDark(colourAt(image, 400, 700)));
    }
}

TEST(GpuDrawing, AGizmosRadiusShowsAcrossBothEdges) {
    const Image image = pictureOf("gizmo = [{kind = 'deleter', x = 10, y = 10}]");
    EXPECT_GT(colourAt(image, 1570, 870).r, colourAt(image, 1500, 800).r + 10);
}

TEST(GpuDrawing, ACrowdOfGizmosShrinksToDotsUntilZoomedIn) {
    std::string scene = "gizmo = [";
    for (int i = 0; i < 40 * 22; ++i)
        scene += fmt::format("{{kind = 'deleter', x = {}, y = {}}},", 20 + i % 40 * 40, 10 + i / 40 * 40);
    const Image whole = pictureOf(scene + ']');
    EXPECT_GT(colourAt(whole, 820, 450).r, 200);
    EXPECT_TRUE(isDark(colourAt(whole, 800, 470)));
    EXPECT_FALSE(isDark(colourAt(pictureOf(scene + ']', EngineKind::cpu, {.zoom = 3}), 800, 510)));
}

TEST(GpuDrawing, APushersRectangleIsTurnedAndWraps) {
    const Image image = pictureOf("gizmo = [{kind = 'pusher', x = 20, y = 450, angle = 45, width = 60}]");
    for (const glm::ivec2 inside : {glm::ivec2(150, 580), {1500, 330}})
        EXPECT_GT(colourAt(image, inside.x, inside.y).g, colourAt(image, 150, 320).g + 10);
}

TEST(GpuDrawing, DenseClumpsKeepTheirPolaritiesColoursAsSpritesAsADensityImageAndAsAHeatMap) {
    const std::string table =
        "polarity = [{name = 'a'}, {name = 'b'}, {name = 'r', colour = '#ff0000'}, {name = 'g', colour = "
        "'#00ff00'}, {name = 'e'}, {name = 'blue', colour = '#0000ff'}]\n";
    for (const EngineKind engine : {EngineKind::cpu, EngineKind::gpu})
        for (const auto& [count, heatMap] : {std::pair{3000, "off"}, {60'000, "off"}, {60'000, "polarity"}}) {
            std::string text = table + fmt::format("view.heat_map = '{}'\n", heatMap);
            for (const auto& [name, x] : {std::pair{"r", 760}, {"g", 800}, {"blue", 840}})
                text +=
                    fmt::format("[[fill]]\nshape = 'disc'\ncount = {}\nradius = 22\nx = {}\npolarity = '{}'\n",
                                count, x, name);
            const Image image = pictureOf(text, engine);
            for (int channel = 0; channel < 3; ++channel) {
                const glm::ivec3 colour = colourAt(image, 760 + 40 * channel, 450);
                EXPECT_GT(colour[channel], 100) << count << heatMap;
                EXPECT_LT(colour[(channel + 1) % 3], colour[channel] / 2) << count << heatMap;
            }
        }
}

TEST(GpuDrawing, HeatMapsShowDensityAndNetPolarityInTheLegendsColours) {
    const std::string fills =
        "fill = [{shape = 'rect', count = 60000, x = 400, width = 800},"
        "{shape = 'rect', count = 20000, x = 1000, width = 400, polarity = 'negative'}]\n";
    const chart::ColourScale scale{"", {{0, 1510}}};
    for (const EngineKind engine : {EngineKind::cpu, EngineKind::gpu}) {
        const Image density = pictureOf(fills + "view.heat_map = 'density'", engine);
        for (const auto& [x, per100By100] : {std::pair{400, 833.3}, {1000, 555.6}, {1400, 0}}) {
            glm::vec3 mean(0);
            for (int y = 0; y < 800; ++y)
                mean += glm::vec3(colourAt(density, x, y)) / 800.0f;
            EXPECT_LT(glm::distance(mean, 255.0f * scale.colourOf(per100By100)), 25) << x;
        }
        EXPECT_FALSE(isDark(colourAt(density, 1570, 862))) << "the legend";
        const Image net = pictureOf(fills + "view.heat_map = 'polarity'", engine);
        EXPECT_TRUE(isAmber(colourAt(net, 400, 450)) && isBlue(colourAt(net, 1000, 450)) &&
                    isDark(colourAt(net, 1400, 450)));
    }
}

TEST(GpuDrawing, ArrowsFollowTheFlowAndTrailsLingerBehindAParticle) {
    requireGl();
    Simulation simulation(readScene("fill = [{shape = 'points', points = [[400, 425]]}]\n"
                                    "gizmo = [{kind = 'pusher', x = 800, y = 450, length = 1e4, width = 1e4}]",
                                    "test"),
                          {});
    Renderer renderer(checkedShaders(), Detail::full);
    const gl::IndexCheck check;
    check.bind();
    Image image;
    for (int frame = 0; frame < 10; ++frame) {
        simulation.step();
        image = renderer.picture({simulation, {.trails = true}}, wholeWorld(Torus()));
    }
    check.require();
    EXPECT_GT(colourAt(image, 412, 425).r, colourAt(image, 448, 425).r + 20);

    const DensityMap map(simulation, {.arrows = true});
    EXPECT_GT(map.flowAt({430 / 1600.0, 425 / 900.0}).x, 50);
    EXPECT_EQ(map.flowAt({0.9, 0.1}), glm::vec2(0));
    image = renderer.picture({simulation, {.arrows = true}}, wholeWorld(Torus()));
    EXPECT_GT(colourAt(image, 410, 425).r, colourAt(image, 425, 410).r + 60);
}

TEST(GpuDrawing, AnEaterSwellsAsItFillsAndDimsWhenDormant) {
    const auto body = [](std::string_view key, double value) {
        AnyGizmo eater(gizmoKind("eater"));
        eater.set(key, value);
        Sketch sketch;
        eater->draw(sketch);
        return sketch.marks().at(1);
    };
    EXPECT_GT(body("eaten", 39).radius, 1.5f * body("eaten", 0).radius);
    EXPECT_LT(body("dormant", 1).fill.a, 0.5f * body("dormant", 0).fill.a);
}

TEST(GpuDrawing, ManyParticlesAreAFluidThatZoomingResolves) {
    const std::string scene =
        "fill = [{shape = 'rect', count = 200000, y = 225, height = 450},"
        "{shape = 'rect', count = 50000, x = 400, y = 675, width = 800, height = 225, polarity = 'negative'}]";
    const auto darkShare = [](const Image& image) {
        int dark = 0;
        for (int y = 0; y < 200; ++y)
            for (int x = 0; x < 1600; x += 8)
                dark += isDark(colourAt(image, x, y)) ? 1 : 0;
        return dark / 40000.0;
    };
    for (const Detail detail : {Detail::full, Detail::quick}) {
        const Image fluid = pictureOf(scene, EngineKind::cpu, {}, detail);
        EXPECT_LT(darkShare(fluid), 0.1);
        EXPECT_TRUE(isBlue(colourAt(fluid, 400, 675)) || isBlue(colourAt(fluid, 410, 680)));
        EXPECT_TRUE(isDark(colourAt(fluid, 1200, 675)));
        EXPECT_GT(darkShare(pictureOf(scene, EngineKind::cpu, {{0.5, 0.25}, 40}, detail)), 0.5);
    }
}

TEST(View, ShowsNothingPastAnEdge) {
    const View view({1600, 900, 20, false}, {{0.01, 0.99}, 2}, {1600, 900});
    EXPECT_LT(glm::distance(view.pointAt({0, 900}), Point(0, 900)), 1e-3);
    int copies = 0;
    view.forCopies(view.offsetOf({1599, 800}), Point(50), [&](Point) { ++copies; });
    EXPECT_EQ(copies, 0);
}

} // namespace

} // namespace manafield::test
