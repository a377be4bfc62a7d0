#include "app/panel.hpp"

#include "app/gui.hpp"
#include "app/parameter_row.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawCounts(const Session& session, const Rates& rates) {
    const Frame& frame = *session.frame;
    const Census census = frame.state.census;
    const std::size_t limit = session.runner.rules().limit;
    gui::text(fmt::format("{} particles", withSeparators(census.total())));
    ImGui::SameLine();
    gui::text(fmt::format("limit {}", withSeparators(limit)), gui::mutedText);
    gui::textAtRight(fmt::format("{:.0f} FPS", rates.framesPerSecond), gui::mutedText);

    gui::text("+ " + withSeparators(census.positive), palette::positive);
    ImGui::SameLine(0, gui::scaled(12));
    gui::text("\u2212 " + withSeparators(census.negative), palette::negative);
    const bool behind = !session.runner.paused() && rates.pace < 0.9;
    gui::textAtRight(fmt::format("step {:.{}f} ms{}", 1000 * frame.stepSeconds,
                                 frame.stepSeconds < 0.01 ? 2 : 0,
                                 behind ? fmt::format(", {:.0f}% speed", 100 * rates.pace) : ""),
                     gui::mutedText);

    // The two polarities as shares of the limit.
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, gui::scaled(4));
    const auto edge = [&](std::size_t count) {
        return at.x + size.x * static_cast<float>(count) /
                          static_cast<float>(std::max({limit, census.total(), std::size_t{1}}));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(at, {at.x + size.x, at.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    canvas.AddRectFilled(at, {edge(census.total()), at.y + size.y}, gui::packed(palette::negative));
    canvas.AddRectFilled(at, {edge(census.positive), at.y + size.y}, gui::packed(palette::positive));
    ImGui::Dummy({size.x, 1.5f * size.y});
}

/// Buttons of equal width that fill a line.
class ButtonLine {
public:
    explicit ButtonLine(float count)
        : width_((ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count) {}

    bool operator()(const std::string& label, std::string_view help, bool lit = false) {
        if (std::exchange(started_, true))
            ImGui::SameLine();
        const bool pressed = gui::toggleButton(label, lit, {width_, 0});
        gui::tooltip(help);
        return pressed;
    }

private:
    float width_;
    bool started_ = false;
};

void drawTransport(Session& session) {
    Runner& runner = session.runner;
    ButtonLine button(5);
    if (button(runner.paused() ? "Play###pause" : "Pause###pause", "Pause or play (Space)", runner.paused()))
        runner.setPaused(!runner.paused());
    if (button("Step", "One step (.)"))
        runner.stepOnce();
    if (button("Restart", "Start again from the scene's first particles, keeping your rules and gizmos"))
        runner.post(Restart{});
    if (button("Clear", "Delete every particle"))
        runner.post(ClearParticles{});
    if (button("Help", "Keys and mouse (F1)", session.helpShown))
        session.helpShown = !session.helpShown;
}

void drawScenes(Session& session) {
    static const auto scenes = [] {
        std::vector<std::pair<std::string, Scene>> named;
        for (const BuiltInScene& builtIn : builtInScenes())
            if (!builtIn.workload)
                named.emplace_back(builtIn.name, openScene(builtIn.name));
        return named;
    }();
    rowLabel("scene", "Opens a built-in scene, with its own rules and gizmos.");
    if (ImGui::BeginCombo("##scene", session.sceneName.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const auto& [name, scene] : scenes) {
            if (ImGui::Selectable(name.c_str(), name == session.sceneName)) {
                session.runner.post(LoadScene{scene});
                session.sceneName = name;
                session.openedRules = scene.rules;
                session.camera = {};
                session.say(scene.description);
            }
            gui::tooltip(scene.description);
        }
        if (session.escaped)
            ImGui::CloseCurrentPopup();
        ImGui::EndCombo();
    }
    rowLabel("grain",
             "The same scene with more or fewer particles. Strength, limit and rates are scaled to suit.");
    ButtonLine button(2);
    const auto changeGrain = [&](double factor) {
        session.runner.post(ChangeGrain{factor});
        scaleGrain(ruleParameters(), session.openedRules, factor);
    };
    if (button("Coarser", "Half the particles, each twice as strong"))
        changeGrain(0.5);
    if (button("Finer", "Twice the particles, each half as strong"))
        changeGrain(2);
}

void drawEngine(Session& session) {
    const Frame& frame = *session.frame;
    if (const auto kind = choiceRow("engine", "What computes the steps. The reference is exact and slow.",
                                    engineNames, static_cast<std::size_t>(frame.engine))) {
        session.engine.kind = static_cast<EngineKind>(*kind);
        session.runner.post(UseEngine{session.engine});
    }
    if (const auto solver =
            choiceRow("solver", "How the pushes are summed. Auto takes the fastest that meets the tolerance.",
                      solverNames, static_cast<std::size_t>(frame.wantedSolver)))
        session.runner.post(UseSolver{static_cast<Solver>(*solver)});
    ImGui::PushTextWrapPos();
    gui::text(fmt::format("{}\n{}", describe(frame.plan), frame.device), gui::mutedText);
    if (frame.solverNotice)
        gui::text(*frame.solverNotice, gui::warning);
    ImGui::PopTextWrapPos();
}

bool section(const char* title) {
    ImGui::Spacing();
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

} // namespace

void drawPanel(Session& session, const Rates& rates) {
    const float width = gui::scaled(panelWidth);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    drawCounts(session, rates);
    drawTransport(session);
    drawScenes(session);
    if (section("Place"))
        drawPalette(session);
    if (section("Rules"))
        drawRules(session);
    if (section("Engine"))
        drawEngine(session);
    ImGui::End();
}

} // namespace manafield::app
