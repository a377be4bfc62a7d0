#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

/// Between the graph's pixels and a distance and a force.
struct Graph {
    ImVec2 low;
    ImVec2 size;
    double furthest;
    double strongest;

    ImVec2 high() const { return {low.x + size.x, low.y + size.y}; }

    ImVec2 pixelOf(double distance, double force) const {
        return {low.x + size.x * static_cast<float>(distance / furthest),
                low.y + size.y * static_cast<float>(0.5 - 0.42 * force / strongest)};
    }

    double distanceAt(float x) const { return furthest * double{std::clamp((x - low.x) / size.x, 0.0f, 1.0f)}; }
};

constexpr int segments = 96;

double distanceOfPoint(const Graph& graph, int point) {
    return graph.furthest * (point + 1e-3) / segments; // at 0 itself, there is no force
}

Graph graphOf(const Editor& editor, Polarity own) {
    const Rules& rules = editor.document.scene().rules;
    const double wanted = std::max((kindOf(rules.law).beginsAtCore ? 1.3 : 4) * rules.range, 1.3 * rules.core);
    Graph graph{ImGui::GetCursorScreenPos(),
                {ImGui::GetContentRegionAvail().x, gui::scaled(96)},
                editor.ui.heldHandle ? editor.ui.heldHandle->second : chart::roundedUp(wanted),
                std::max(rules.strength, 1e-9)};
    for (const Polarity other : rules.polarities.all())
        graph.strongest = std::max({graph.strongest, rules.strength * std::abs(rules.coupling(own, other)),
                                    forceAt(rules, own, other, distanceOfPoint(graph, 0))});
    return graph;
}

void drawCurve(const Graph& graph, const Rules& rules, Polarity own, Polarity other, bool selected) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int point = 0; point <= segments; ++point)
        canvas.PathLineTo(graph.pixelOf(distanceOfPoint(graph, point),
                                        forceAt(rules, own, other, distanceOfPoint(graph, point))));
    canvas.PathStroke(gui::packed(rules.polarities[other].colour, selected ? 1 : 0.35f), 0,
                      gui::scaled(selected ? 2.2f : 1.2f));
}

void drawHandles(const Graph& graph, const Rules& rules, std::string_view lit) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const auto& [key, distance] : {std::pair{"core", rules.core}, {"range", rules.range}}) {
        const ImVec2 at(std::max(graph.pixelOf(distance, 0).x, graph.low.x + gui::scaled(5)),
                        graph.pixelOf(0, 0).y);
        const ImU32 colour = gui::packed(key == lit ? colours::text : colours::mutedText);
        canvas.AddLine({at.x, graph.low.y}, {at.x, graph.high().y},
                       gui::packed(colours::mutedText, key == lit ? 0.7f : 0.25f));
        canvas.AddCircleFilled(at, gui::scaled(5), colour);
        // The two words lie on either side of the axis, so that they never overlap.
        const float below =
            key == std::string_view("core") ? gui::scaled(2) : -ImGui::GetTextLineHeight() - gui::scaled(2);
        canvas.AddText({at.x + gui::scaled(6), at.y + below}, colour, key);
    }
}

void drawLabels(const Graph& graph, const PolarityTable& table, Polarity own, Polarity other) {
    const auto label = [&](const std::string& words, float y, glm::vec3 colour) {
        ImGui::GetWindowDrawList()->AddText(
            {graph.high().x - gui::scaled(6) - ImGui::CalcTextSize(words.c_str()).x, y}, gui::packed(colour),
            words.c_str());
    };
    const float line = ImGui::GetTextLineHeight();
    label(fmt::format("{} is pushed away", table[own].name), graph.low.y + line / 6, colours::mutedText);
    label(fmt::format("or pulled toward {}", table[other].name), graph.high().y - 1.15f * line,
          colours::mutedText);
}

void dragHandle(Editor& editor, const std::string& key, double distance, double furthest) {
    const Rules& rules = editor.document.scene().rules;
    const bool ordered = kindOf(rules.law).beginsAtCore;
    const double snapped = distance < 0.015 * furthest ? 0 : distance;
    const double value =
        toDigits(key == "core" ? std::min(snapped, ordered ? 0.95 * rules.range : snapped)
                               : std::max({distance, 0.015 * furthest, ordered ? 1.05 * rules.core : 0}),
                 3);
    if (value != (key == "core" ? rules.core : rules.range))
        editor.document.edit(SetRule{key, value}, key);
}

} // namespace

void drawForceCurve(Editor& editor) {
    const Rules& rules = editor.document.scene().rules;
    const Polarity own = editor.inTable(editor.ui.pair.front());
    const Polarity other = editor.inTable(editor.ui.pair.back());
    const Graph graph = graphOf(editor, own);
    const double pointed = graph.distanceAt(ImGui::GetMousePos().x);
    const std::string nearest =
        std::abs(pointed - rules.core) < std::abs(pointed - rules.range) ? "core" : "range";
    const bool onHandle =
        std::abs(pointed - (nearest == "core" ? rules.core : rules.range)) < 0.05 * graph.furthest;

    ImGui::InvisibleButton("curve", graph.size);
    gui::identify("force curve");
    if (ImGui::IsItemActivated() && onHandle)
        editor.ui.heldHandle.emplace(nearest, graph.furthest);
    else if (!ImGui::IsItemActive())
        editor.ui.heldHandle.reset();
    const bool meets = isAmong(other, rules.polarities.partnersOf(own));
    const double force = forceAt(rules, own, other, pointed);
    gui::tooltip(fmt::format(
        "{:.3g} units apart, {} is {} {} at {:.3g} units/s.{}\nDrag the core or the range by its dot.", pointed,
        rules.polarities[own].name, force < 0 ? "pulled toward" : "pushed from", rules.polarities[other].name,
        std::abs(force), meets ? " They can meet in the red band." : ""));

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect(graph.low, graph.high(), true);
    canvas.AddRectFilled(graph.low, graph.high(), gui::packed(colours::background, 0.8f), gui::scaled(4));
    if (meets)
        canvas.AddRectFilled(graph.low,
                             {graph.pixelOf(std::min(rules.annihilation, graph.furthest), 0).x, graph.high().y},
                             gui::packed(colours::warning, 0.15f));
    canvas.AddLine(graph.pixelOf(0, 0), graph.pixelOf(graph.furthest, 0),
                   gui::packed(colours::mutedText, 0.4f));
    for (const Polarity each : rules.polarities.all())
        drawCurve(graph, rules, own, each, false);
    drawCurve(graph, rules, own, other, true);
    drawHandles(graph, rules,
                editor.ui.heldHandle                 ? editor.ui.heldHandle->first
                : onHandle && ImGui::IsItemHovered() ? nearest
                                                     : "");
    drawLabels(graph, rules.polarities, own, other);
    canvas.PopClipRect();

    if (editor.ui.heldHandle && ImGui::IsMouseDragging(0, gui::scaled(2)))
        dragHandle(editor, editor.ui.heldHandle->first, pointed, graph.furthest);
}

} // namespace manafield::app
