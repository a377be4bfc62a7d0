#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include <fmt/format.h>

namespace manafield::app {

void drawBrushPolarities(Editor& editor) {
    const PolarityTable& table = editor.polarities();
    const float gap = gui::scaled(table.size() > 8 ? 2 : 4);
    const ImVec2 size((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(table.size()) - gap,
                      ImGui::GetFrameHeight());
    for (const Polarity polarity : table.all()) {
        if (polarity != Polarity::first)
            ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(polarity));
        ImGui::InvisibleButton("paint", size,
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        ImGui::PopID();
        const PolarityRow& row = table[polarity];
        gui::identify("paint " + row.name);
        if (ImGui::IsItemActivated())
            editor.ui.brush.at(ImGui::IsMouseDown(1) ? 1 : 0) = polarity;
        gui::tooltip(
            fmt::format("{}: {} particles\nClick it with either mouse button, and that button paints it. {}.",
                        row.name, withSeparators(editor.document.state().census[polarity]),
                        editor.settings.keys.withKey("A key goes on to the next", "next_polarity")));

        // The left button's polarity is filled, and the right button's has a rim.
        const bool left = editor.polarityOf(Hand::left) == polarity;
        const ImVec2 low = ImGui::GetItemRectMin();
        const ImVec2 high = ImGui::GetItemRectMax();
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddRectFilled(low, high, gui::packed(row.colour, left ? 1 : 0.28f), gui::scaled(4));
        if (editor.polarityOf(Hand::right) == polarity)
            canvas.AddRect(low, high, gui::packed(row.colour), gui::scaled(4), 0, gui::scaled(1.6f));
        const float inset = std::max((size.x - ImGui::CalcTextSize(row.name.c_str()).x) / 2, gui::scaled(2));
        canvas.PushClipRect(low, high, true);
        canvas.AddText(
            {low.x + inset, low.y + ImGui::GetStyle().FramePadding.y},
            gui::packed(left && glm::length(row.colour) > 0.8f ? colours::background : colours::text),
            row.name.c_str());
        canvas.PopClipRect();
    }
}

} // namespace manafield::app
