#include "tests/support/desktop.hpp"

#include "tests/support/x11.hpp"

#include <fmt/format.h>

#include <iterator>

namespace manafield::test {

void DesktopTest::SetUp() {
    const Process& server = server_.emplace(
        Words{"Xvfb", "-displayfd", "1", "-screen", "0", screen(), "-noreset", "-nolisten", "tcp"},
        folder.path());
    await("Xvfb", [&] { return server.out().ends_with('\n'); });
    display_ = fmt::format(":{}", std::stoi(server.out()));
}

void DesktopTest::TearDown() {
    program_.reset();
    server_.value().signal(SIGTERM); // so that it removes its socket
    server_.value().wait();
}

void DesktopTest::open(Words arguments) {
    arguments.emplace_back("--json");
    program_.emplace(command(arguments), folder.path(), display_);
    // The title gains the scene's name with the first frame.
    await("the window", [&] {
        return Process({"xdotool", "search", "--name", " - manafield"}, folder.path(), display_).wait().code ==
               0;
    });
    act("mousemove 700 451 mousemove 701 451");
}

void DesktopTest::openPaused(std::string_view scene, const Words& more) {
    folder.write("scene.toml", scene);
    Words arguments{"scene.toml", "--paused"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    open(arguments);
}

void DesktopTest::act(const std::string& words) {
    std::istringstream stream("xdotool " + words);
    const Finished done =
        Process({std::istream_iterator<std::string>(stream), {}}, folder.path(), display_).wait();
    ASSERT_EQ(done.code, 0) << done.err;
}

void DesktopTest::enter(const std::string& text) {
    act("type " + text);
    act("key Return");
}

void DesktopTest::awaitMessage(const std::string& part) {
    await(part, [&] { return program().err().find(part) != std::string::npos; });
}

std::string DesktopTest::awaitFile(const std::string& extension, const std::string& inside) {
    std::string found;
    await("a " + extension, [&] {
        for (const std::string& name : folder.names(inside))
            found = name.ends_with(extension) ? name : found;
        return !found.empty();
    });
    return found;
}

std::array<int, 3> DesktopTest::colourAt(int x, int y) {
    return X11(display_).colourAt(x, y);
}

std::vector<std::string> DesktopTest::gizmosOnQuitting() {
    const nlohmann::json state = quit();
    std::vector<std::string> gizmos;
    for (const nlohmann::json& gizmo : state["gizmos"])
        gizmos.push_back(fmt::format("{}{} {:.0f} {:.0f}", gizmo.value("polarity", "") == "negative" ? "-" : "",
                                     gizmo["kind"].get<std::string>(), gizmo["x"].get<double>(),
                                     gizmo["y"].get<double>()));
    return gizmos;
}

nlohmann::json DesktopTest::quit() {
    act("key ctrl+q");
    const Finished done = program().wait();
    EXPECT_EQ(done.code, 0) << done.err;
    return done.json();
}

} // namespace manafield::test
