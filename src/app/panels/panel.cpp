#include "app/panels/panel.hpp"

#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawCounts(const Document& document, const Rates& rates) {
    const Frame& frame = document.frame();
    const Census& census = document.state().census;
    const PolarityTable& table = document.scene().rules.polarities;
    const std::size_t limit = document.scene().rules.limit;
    gui::text(fmt::format("{} particles", withSeparators(census.total())));
    ImGui::SameLine();
    gui::text(fmt::format("limit {}", withSeparators(limit)), colours::mutedText);
    gui::textAtRight(fmt::format("{:.0f} FPS", rates.framesPerSecond), colours::mutedText);

    if (table.signsOnly()) {
        gui::text("+ " + withSeparators(census[Polarity::first]), table[Polarity::first].colour);
        ImGui::SameLine(0, gui::scaled(12));
        gui::text("\u2212 " + withSeparators(census[table.all().back()]), table[table.all().back()].colour);
    } else {
        std::string counts;
        for (const Polarity polarity : table.all())
            counts += fmt::format("{}: {}\n", table[polarity].name, withSeparators(census[polarity]));
        gui::text(fmt::format("{} polarit{}", table.size(), table.size() == 1 ? "y" : "ies"),
                  colours::mutedText);
        gui::tooltip(counts);
    }
    const bool behind = rates.pace && *rates.pace < 0.9 * document.pace();
    gui::textAtRight(
        fmt::format("step {:.{}f} ms{}", 1000 * frame.stepSeconds, frame.stepSeconds < 0.01 ? 2 : 0,
                    behind ? fmt::format(", speed {:.{}f}x", *rates.pace, *rates.pace < 2 ? 2 : 0) : ""),
        colours::mutedText);

    // The polarities as shares of the limit.
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, gui::scaled(4));
    const auto edge = [&](std::size_t count) {
        return at.x + size.x * static_cast<float>(count) /
                          static_cast<float>(std::max({limit, census.total(), std::size_t{1}}));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(at, {at.x + size.x, at.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    std::size_t before = 0;
    for (const Polarity polarity : table.all()) {
        const float left = edge(before);
        canvas.AddRectFilled({left, at.y}, {edge(before += census[polarity]), at.y + size.y},
                             gui::packed(table[polarity].colour));
    }
    ImGui::Dummy({size.x, 1.5f * size.y});
}

void drawScenes(Editor& editor) {
    static const auto scenes = [] {
        std::vector<std::pair<std::string, std::string>> described;
        for (const BuiltInScene& builtIn : builtInScenes())
            if (!builtIn.workload)
                described.emplace_back(builtIn.name, openScene(builtIn.name).description);
        return described;
    }();
    rowLabel("scene", "Opens a built-in scene, with its own rules and gizmos. Undo brings yours back.");
    const std::string title = editor.files.title();
    if (!ImGui::BeginCombo("##scene", title.c_str(), ImGuiComboFlags_HeightLarge))
        return gui::identify("scene");
    for (const auto& [name, description] : scenes) {
        if (ImGui::Selectable(name.c_str(), name == title))
            editor.files.open(name);
        gui::identify(name);
        gui::tooltip(description);
    }
    if (gui::escaped())
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
}

void drawTabs(Editor& editor) {
    struct Page {
        Tab tab;
        const char* name;
        void (*draw)(Editor&);
    };
    static constexpr auto pages = std::to_array<Page>(
        {{Tab::rules, "Rules", drawRulesTab},
         {Tab::table, "Table", drawTableTab},
         {Tab::gizmos, "Gizmos", drawGizmosTab},
         {Tab::world, "World", drawWorldTab},
         {Tab::view, "View", drawViewTab},
         {Tab::mana, "Mana", [](Editor& of) { drawManaTab(of.measurement, of.document.scene(), of.status); }},
         {Tab::engine, "Engine", drawEngineTab}});
    ImGui::Spacing();
    const Tab shown = editor.ui.tab;
    // Each is as wide as its name, with an even share of what is left.
    const float gap = gui::scaled(2);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const Page& page : pages)
        spare -= ImGui::CalcTextSize(page.name).x + gap;
    for (const Page& page : pages) {
        if (&page != pages.data())
            ImGui::SameLine(0, gap);
        if (gui::toggleButton(page.name, page.tab == shown,
                              {ImGui::CalcTextSize(page.name).x + spare / pages.size(), 0}))
            editor.ui.tab = page.tab;
    }
    ImGui::Separator();
    for (const Page& page : pages)
        if (page.tab == shown)
            page.draw(editor);
}

void drawHandle(Editor& editor) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
    ImGui::Begin("handle", nullptr, gui::floating | ImGuiWindowFlags_NoBackground);
    editor.ui.panelShown = ImGui::ArrowButton("show", ImGuiDir_Right);
    gui::identify("Show the panel");
    ImGui::PopStyleVar(2);
    gui::tooltip(editor.settings.keys.withKey("Show the panel", "panel"));
    ImGui::End();
}

} // namespace

bool drawSetting(Editor& editor, std::string_view key, std::string_view name, double step) {
    static const Settings standard;
    const Parameter<Settings>& setting = parameterOf("the settings", {settingParameters()}, key);
    ParameterRow row = rowFor(setting, editor.settings, standard);
    row.name = name.empty() ? key : name;
    const std::optional<Value> value = row.draw(editor.status);
    if (value)
        setting.write(editor.settings, step > 0 ? step * std::round(std::get<double>(*value) / step) : *value);
    return value.has_value();
}

void drawPanel(Editor& editor, const Rates& rates) {
    ImGui::SetNextWindowPos({0, 0});
    if (!editor.ui.panelShown)
        return drawHandle(editor);
    const float width = gui::scaled(panelWidth);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("panel", nullptr,
                 gui::floating | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus);
    drawMenus(editor);
    drawCounts(editor.document, rates);
    drawTransport(editor);
    drawScenes(editor);
    drawToolbar(editor);
    drawTabs(editor);
    ImGui::End();
}

} // namespace manafield::app
