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
    arguments.insert(arguments.end(), {"--json", "--inspect", "window.json"});
    std::filesystem::remove(folder.path() / "window.json");
    program_.emplace(command(arguments), folder.path(), display_);
    await("the window", [&] { return folder.has("window.json"); });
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

nlohmann::json DesktopTest::inspection() const {
    return nlohmann::json::parse(folder.read("window.json"));
}

nlohmann::json DesktopTest::state() {
    // Input arrives in order, so a new place of the cursor shows that all before it has arrived too.
    const int x = 400 + ++probes_;
    act(fmt::format("mousemove {} 1", x));
    nlohmann::json latest;
    await("the window to settle",
          [&] { return (latest = inspection())["settled"] == true && latest["cursor"][0] == x; });
    return latest;
}

void DesktopTest::awaitState(const std::string& key, const std::string& part) {
    await(part, [&] { return inspection()[key].dump().find(part) != std::string::npos; });
}

std::string DesktopTest::whereIs(const std::string& control, double share) {
    const nlohmann::json controls = state()["controls"];
    if (!controls.contains(control))
        throw std::runtime_error(fmt::format("there is no '{}' in {}", control, controls.dump()));
    const auto corners = controls[control].get<std::array<double, 4>>();
    return fmt::format("{:.0f} {:.0f}", std::lerp(corners[0] + 1, corners[2] - 2, share),
                       (corners[1] + corners[3]) / 2);
}

void DesktopTest::click(const Words& controls) {
    for (const std::string& control : controls)
        act("mousemove " + whereIs(control) + " click 1");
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
