// The table of polarities as two grids. A row is the polarity that is pushed, or that changes.
#include "app/gui/widgets.hpp"
#include "app/input/ruleset_actions.hpp"
#include "app/panels/panel.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

// Orange and blue, as in the heat map of signs, would pass for polarities.
const glm::vec3 pullColour(0.16f, 0.72f, 0.62f);
const glm::vec3 pushColour(0.86f, 0.3f, 0.42f);
const glm::vec3 emptyColour(0.12f, 0.14f, 0.19f);

/// Square cells, after a row and a column of headings.
class Grid {
public:
    Grid(Editor& editor, ImVec2 corner, float side) : editor_(editor), corner_(corner), side_(side) {}

    static constexpr float headingShare = 0.6f;

    void drawHeadings() const {
        const PolarityTable& table = editor_.polarities();
        for (const Polarity polarity : table.all())
            for (const std::size_t axis : {0U, 1U}) {
                const ImVec2 cell = lowOf(polarity, polarity);
                const ImVec2 size(axis == 0 ? headingShare * side_ : side_,
                                  axis == 0 ? side_ : headingShare * side_);
                const ImVec2 low(axis == 0 ? corner_.x : cell.x, axis == 0 ? cell.y : corner_.y);
                if (press(low, size, 256 + 2 * indexOf(polarity) + static_cast<unsigned>(axis)))
                    editor_.ui.pair.at(axis) = polarity;
                gui::identify(table[polarity].name + (axis == 0 ? " row" : " column"));
                gui::tooltip(fmt::format("{}: {} particles", table[polarity].name,
                                         withSeparators(editor_.document.state().census[polarity])));
                const bool selected = editor_.inTable(editor_.ui.pair.at(axis)) == polarity;
                canvas().AddCircleFilled({low.x + size.x / 2, low.y + size.y / 2},
                                         side_ * (selected ? 0.28f : 0.2f),
                                         gui::packed(table[polarity].colour));
            }
    }

    /// Makes the cell the current item, and selects it when it is pressed.
    void beginCell(Polarity own, Polarity other, glm::vec3 colour) const {
        const ImVec2 low = lowOf(own, other);
        if (press(low, {side_, side_}, shared::mostPolarities * indexOf(own) + indexOf(other)))
            editor_.ui.pair = {own, other};
        const ImVec2 high(low.x + side_ - gui::scaled(1), low.y + side_ - gui::scaled(1));
        canvas().AddRectFilled(low, high, gui::packed(colour), gui::scaled(2));
        if (editor_.inTable(editor_.ui.pair.front()) == own && editor_.inTable(editor_.ui.pair.back()) == other)
            canvas().AddRect(low, high, gui::packed(colours::text), gui::scaled(2), 0, gui::scaled(1.5f));
    }

    /// Of the current item.
    ImVec2 centre() const {
        return {ImGui::GetItemRectMin().x + side_ / 2 - 0.5f, ImGui::GetItemRectMin().y + side_ / 2 - 0.5f};
    }
    float side() const { return side_; }
    static ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

private:
    ImVec2 lowOf(Polarity own, Polarity other) const {
        return {std::floor(corner_.x + (headingShare + static_cast<float>(other)) * side_),
                std::floor(corner_.y + (headingShare + static_cast<float>(own)) * side_)};
    }

    static bool press(ImVec2 low, ImVec2 size, unsigned id) {
        ImGui::SetCursorScreenPos(low);
        ImGui::PushID(static_cast<int>(id));
        ImGui::InvisibleButton("cell", size,
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        ImGui::PopID();
        return ImGui::IsItemActivated();
    }

    Editor& editor_;
    ImVec2 corner_;
    float side_;
};

void drawPushCell(Editor& editor, const Grid& grid, Polarity own, Polarity other) {
    const PolarityTable& table = editor.polarities();
    const double push = table[own].push[other];
    const std::string key = "push." + table[other].name;
    grid.beginCell(own, other,
                   glm::mix(emptyColour, push < 0 ? pullColour : pushColour,
                            static_cast<float>(std::min(std::abs(push), 1.0))));
    gui::identify(table[own].name + '.' + key);
    if (push < 0) // so that the sign never rests on colour alone
        Grid::canvas().AddRectFilled({grid.centre().x - grid.side() / 7, grid.centre().y - gui::scaled(0.8f)},
                                     {grid.centre().x + grid.side() / 7, grid.centre().y + gui::scaled(0.8f)},
                                     gui::packed(colours::text, 0.75f));
    if (ImGui::IsItemHovered())
        gui::tooltip(fmt::format(
            "{} {} {}: {:g}\nDrag right or up to push, and left or down to pull. A right click gives 0.",
            table[own].name,
            push < 0   ? "is pulled toward"
            : push > 0 ? "is pushed from"
                       : "ignores",
            table[other].name, push));

    const ImVec2 moved = ImGui::GetMouseDragDelta(0, 0);
    constexpr double pixelsPerUnit = 80;
    const double change = std::round(100 * double{(moved.x - moved.y) / gui::scaled(1)} / pixelsPerUnit) / 100;
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(1)) {
        setPolarity(editor, own, key, 0.0);
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDown(0) && change != 0) {
        ImGui::ResetMouseDragDelta(0);
        setPolarity(
            editor, own, key,
            std::clamp(std::round(100 * (push + change)) / 100, std::min(push, -1.0), std::max(push, 1.0)) +
                0.0);
    }
}

/// No entry, then the polarity that is met, then the others, and at last none.
std::string nextOutcome(const PolarityTable& table, Polarity own, Polarity other) {
    const std::optional<Polarity> now = table[own].meets[other];
    if (now == Polarity::none)
        return "";
    return std::string(table.nameOf(!now                         ? other
                                    : table.after(*now) == other ? Polarity::none
                                                                 : table.after(*now)));
}

void drawMeetingCell(Editor& editor, const Grid& grid, Polarity own, Polarity other) {
    const PolarityTable& table = editor.polarities();
    const std::optional<Polarity> outcome = table[own].meets[other];
    const std::string key = "meets." + table[other].name;
    const bool selected =
        editor.inTable(editor.ui.pair.front()) == own && editor.inTable(editor.ui.pair.back()) == other;
    grid.beginCell(own, other, emptyColour);
    gui::identify(table[own].name + '.' + key);
    const ImVec2 centre = grid.centre();
    if (outcome == Polarity::none)
        for (const float arm : {grid.side() / 5, -grid.side() / 5})
            Grid::canvas().AddLine({centre.x - std::abs(arm), centre.y - arm},
                                   {centre.x + std::abs(arm), centre.y + arm}, gui::packed(colours::warning),
                                   gui::scaled(1.6f));
    else if (outcome)
        Grid::canvas().AddCircleFilled(centre, 0.3f * grid.side(), gui::packed(table[*outcome].colour));
    if (ImGui::IsItemHovered())
        gui::tooltip(fmt::format("On meeting {}, {} {}.\nClick to select it, and again for the next outcome. A "
                                 "right click clears it.",
                                 table[other].name, table[own].name,
                                 !outcome                    ? "stays as it is"
                                 : outcome == Polarity::none ? "is deleted"
                                                             : "becomes " + table[*outcome].name));
    if (ImGui::IsItemActivated() && (ImGui::IsMouseDown(1) || selected))
        setPolarity(editor, own, key, ImGui::IsMouseDown(1) ? "" : nextOutcome(table, own, other));
}

} // namespace

void drawMatrices(Editor& editor) {
    const std::span<const Polarity> all = editor.polarities().all();
    const float cells = static_cast<float>(all.size()) + Grid::headingShare;
    const float width = ImGui::GetContentRegionAvail().x;
    const bool beside = all.size() <= 10;
    const float gap = gui::scaled(10);
    const float side =
        std::floor(std::min((beside ? (width - gap) / 2 : width) / cells, gui::scaled(beside ? 34 : 17)));
    const float height = ImGui::GetTextLineHeight() + cells * side + gui::scaled(3);
    const ImVec2 start = ImGui::GetCursorScreenPos();

    for (const bool meetings : {false, true}) {
        const ImVec2 corner(start.x + (meetings && beside ? (width + gap) / 2 : 0),
                            start.y + (meetings && !beside ? height : 0));
        ImGui::SetCursorScreenPos(corner);
        gui::text(meetings ? "row meets column" : "row is pushed by column", colours::mutedText);
        ImGui::PushID(meetings ? "meets" : "push");
        const Grid grid(editor, {corner.x, corner.y + ImGui::GetTextLineHeight()}, side);
        grid.drawHeadings();
        for (const Polarity own : all)
            for (const Polarity other : all)
                (meetings ? drawMeetingCell : drawPushCell)(editor, grid, own, other);
        ImGui::PopID();
    }
    ImGui::SetCursorScreenPos(start);
    ImGui::Dummy({width, beside ? height : 2 * height});
}

} // namespace manafield::app
