#include "app/panel.hpp"

#include "app/parameter_row.hpp"
#include "app/widgets.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawCounts(const Session& session, const Rates& rates) {
    const Frame& frame = session.frame();
    const Census census = session.state().census;
    const std::size_t limit = session.scene().rules.limit;
    gui::text(fmt::format("{} particles", withSeparators(census.total())));
    ImGui::SameLine();
    gui::text(fmt::format("limit {}", withSeparators(limit)), palette::mutedText);
    gui::textAtRight(fmt::format("{:.0f} FPS", rates.framesPerSecond), palette::mutedText);

    gui::text("+ " + withSeparators(census.positive), palette::positive);
    ImGui::SameLine(0, gui::scaled(12));
    gui::text("\u2212 " + withSeparators(census.negative), palette::negative);
    const bool behind = rates.pace && *rates.pace < 0.9 * session.pace();
    gui::textAtRight(
        fmt::format("step {:.{}f} ms{}", 1000 * frame.stepSeconds, frame.stepSeconds < 0.01 ? 2 : 0,
                    behind ? fmt::format(", speed {:.{}f}x", *rates.pace, *rates.pace < 2 ? 2 : 0) : ""),
        palette::mutedText);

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

void drawScenes(Session& session) {
    static const auto scenes = [] {
        std::vector<std::pair<std::string, std::string>> described;
        for (const BuiltInScene& builtIn : builtInScenes())
            if (!builtIn.workload)
                described.emplace_back(builtIn.name, openScene(builtIn.name).description);
        return described;
    }();
    rowLabel("scene", "Opens a built-in scene, with its own rules and gizmos. Undo brings yours back.");
    const std::string title = session.files.title();
    if (!ImGui::BeginCombo("##scene", title.c_str(), ImGuiComboFlags_HeightLarge))
        return;
    for (const auto& [name, description] : scenes) {
        if (ImGui::Selectable(name.c_str(), name == title))
            session.files.open(name);
        gui::tooltip(description);
    }
    if (session.escaped)
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
}

void drawTabs(Session& session) {
    struct Page {
        Tab tab;
        const char* name;
        void (*draw)(Session&);
    };
    static constexpr auto pages = std::to_array<Page>({{Tab::rules, "Rules", drawRulesTab},
                                                       {Tab::gizmos, "Gizmos", drawGizmosTab},
                                                       {Tab::world, "World", drawWorldTab},
                                                       {Tab::view, "View", drawViewTab},
                                                       {Tab::mana, "Mana", drawManaTab},
                                                       {Tab::engine, "Engine", drawEngineTab}});
    ImGui::Spacing();
    const Tab shown = session.tab;
    gui::ButtonLine button(pages.size(), 2);
    for (const Page& page : pages)
        if (button(page.name, "", page.tab == shown))
            session.tab = page.tab;
    ImGui::Separator();
    for (const Page& page : pages)
        if (page.tab == shown)
            page.draw(session);
}

void drawHandle(Session& session) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
    ImGui::Begin("handle", nullptr, gui::floating | ImGuiWindowFlags_NoBackground);
    session.panelShown = ImGui::ArrowButton("show", ImGuiDir_Right);
    ImGui::PopStyleVar(2);
    gui::tooltip(session.withKey("Show the panel", "panel"));
    ImGui::End();
}

} // namespace

void drawPanel(Session& session, const Rates& rates) {
    ImGui::SetNextWindowPos({0, 0});
    if (!session.panelShown)
        return drawHandle(session);
    const float width = gui::scaled(panelWidth);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("panel", nullptr,
                 gui::floating | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus);
    drawMenus(session);
    drawCounts(session, rates);
    drawTransport(session);
    drawScenes(session);
    drawPalette(session);
    drawTabs(session);
    ImGui::End();
}

} // namespace manafield::app
