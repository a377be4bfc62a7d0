#include "app/gui/parameter_row.hpp"

#include "app/gui/widgets.hpp"
#include "core/errors.hpp"

#include <fmt/format.h>

#include <numbers>

namespace manafield::app {

namespace {

constexpr float labelWidth = 100;
constexpr float boxWidth = 66;

/// Between a value and its share of the slider's length. A logarithmic slider may start at 0.
class Track {
public:
    Track(Interval ends, SliderScale scale)
        : ends_(ends), logarithmic_(scale == SliderScale::logarithmic),
          offset_(ends.low > 0 ? 0 : ends.high * 1e-4) {}

    float shareOf(double value) const {
        return static_cast<float>((warp(std::clamp(value, ends_.low, ends_.high)) - warp(ends_.low)) /
                                  (warp(ends_.high) - warp(ends_.low)));
    }

    double valueAt(float share) const {
        if (share <= 0 || share >= 1)
            return share <= 0 ? ends_.low : ends_.high;
        const double warped = std::lerp(warp(ends_.low), warp(ends_.high), double{share});
        return std::clamp(toDigits(logarithmic_ ? std::exp(warped) - offset_ : warped, 3), ends_.low,
                          ends_.high);
    }

private:
    double warp(double value) const { return logarithmic_ ? std::log(value + offset_) : value; }

    Interval ends_;
    bool logarithmic_;
    double offset_;
};

std::optional<Value> slide(const ParameterRow& row, std::string_view help) {
    const Track track(row.slider, row.scale);
    const double value = std::get<double>(row.value);
    float share = track.shareOf(row.toSlider ? row.toSlider(value) : value);
    const bool moved = ImGui::SliderFloat("##slider", &share, 0, 1, "",
                                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    gui::identify(fmt::format("{} slider", row.name));
    gui::tooltip(help);

    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float inset = gui::scaled(6);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float captionX =
        share > 0.5f ? low.x + inset : high.x - inset - ImGui::CalcTextSize(row.caption.c_str()).x;
    canvas.AddText({captionX, low.y + ImGui::GetStyle().FramePadding.y}, gui::packed(colours::mutedText, 0.8f),
                   row.caption.c_str());
    if (row.mark && *row.mark < row.slider.high) {
        const float x = std::lerp(low.x + inset, high.x - inset, track.shareOf(*row.mark));
        canvas.AddRectFilled({x, high.y - gui::scaled(2)}, {high.x - gui::scaled(2), high.y},
                             gui::packed(colours::warning, 0.55f));
        canvas.AddTriangleFilled({x, high.y - inset}, {x + inset / 2, high.y}, {x - inset / 2, high.y},
                                 gui::packed(colours::warning));
    }
    if (!moved)
        return std::nullopt;
    const double slid = track.valueAt(share);
    return row.parameter.nearestAllowed(row.fromSlider ? row.fromSlider(slid) : slid);
}

std::optional<Value> type(const ParameterRow& row, StatusLine& status) {
    const auto* number = std::get_if<double>(&row.value);
    const bool never = number && std::isinf(*number);
    const std::string shown = never     ? ""
                              : !number ? row.parameter.textOf(row.value)
                                        : fmt::format("{:.{}g}", *number,
                                                      row.parameter.type == ValueType::whole ? 9
                                                      : *number >= 1e4                       ? 6
                                                                                             : 4);
    const auto typed = gui::editText("##box", never ? "never" : "", shown);
    gui::identify(row.name);
    gui::tooltip(number ? fmt::format("Type {}.", row.parameter.describeAllowed())
                        : std::string(row.parameter.help));
    try {
        return typed ? std::optional(row.parameter.accept(*typed)) : std::nullopt;
    } catch (const InputError& error) {
        status.complain(error.what());
        return std::nullopt;
    }
}

std::optional<Value> pickColour(const ParameterRow& row) {
    const auto* held = std::get_if<glm::vec3>(&row.value);
    glm::vec3 colour = held ? *held : colours::text;
    const bool picked = ImGui::ColorEdit3("##colour", &colour.r, ImGuiColorEditFlags_NoInputs);
    return picked ? std::optional(row.parameter.accept(row.parameter.textOf(colour)))
                  : std::nullopt; // as a file holds it
}

std::optional<Value> pickPolarity(const ParameterRow& row, std::string_view help, float widthLeftOver) {
    std::vector<std::string_view> names(row.emptyWord.empty() ? 0 : 1, row.emptyWord);
    for (const Polarity polarity : row.polarities->all())
        names.emplace_back((*row.polarities)[polarity].name);
    names.insert(names.end(), row.parameter.choices.begin(), row.parameter.choices.end());
    const auto chosen = static_cast<std::size_t>(
        std::find(names.begin(), names.end(), std::get<std::string>(row.value)) - names.begin());
    const std::optional<std::size_t> picked =
        choiceRow(row.name, help, names, chosen % names.size(), widthLeftOver);
    if (!picked)
        return std::nullopt;
    return std::string(*picked == 0 && !row.emptyWord.empty() ? "" : names[*picked]);
}

/// A circling arrow, shown only when there is something to reset.
bool resetButton(const ParameterRow& row) {
    const float size = ImGui::GetFrameHeight();
    const bool pressed = ImGui::InvisibleButton("reset", {size, size});
    if (row.value == row.standard)
        return false;
    gui::identify(fmt::format("{} reset", row.name));
    const auto* number = std::get_if<double>(&row.standard);
    gui::tooltip(number ? "Reset to " + row.parameter.describe(*number) : "Reset");
    const ImU32 colour = gui::packed(ImGui::IsItemHovered() ? colours::text : colours::mutedText);
    const ImVec2 centre(ImGui::GetItemRectMin().x + size / 2, ImGui::GetItemRectMin().y + size / 2);
    const float radius = size * 0.24f;
    constexpr float pi = std::numbers::pi_v<float>;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PathArcTo(centre, radius, -0.55f * pi, pi, 16);
    canvas.PathStroke(colour, 0, gui::scaled(1.5f));
    canvas.AddTriangleFilled({centre.x - radius, centre.y - radius}, {centre.x, centre.y - 1.7f * radius},
                             {centre.x, centre.y - 0.3f * radius}, colour);
    return pressed;
}

} // namespace

void rowLabel(std::string_view name, std::string_view help, float widthLeftOver) {
    ImGui::AlignTextToFramePadding();
    gui::text(gui::spaced(name));
    gui::tooltip(help);
    ImGui::SameLine(gui::scaled(labelWidth));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - widthLeftOver);
}

std::optional<std::size_t> choiceRow(std::string_view name, std::string_view help,
                                     std::span<const std::string_view> names, std::size_t chosen,
                                     float widthLeftOver) {
    rowLabel(name, help);
    const auto count = static_cast<float>(names.size());
    const float gap = gui::scaled(3);
    const float width = (ImGui::GetContentRegionAvail().x - widthLeftOver - (count - 1) * gap) / count;
    std::optional<std::size_t> picked;
    ImGui::PushID(name.data(), name.data() + name.size());
    const auto fits = [&](std::string_view each) {
        return ImGui::CalcTextSize(each.data(), each.data() + each.size()).x <= width &&
               each.find("##") == std::string_view::npos;
    };
    if (std::all_of(names.begin(), names.end(), fits)) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (i > 0)
                ImGui::SameLine(0, gap);
            if (gui::toggleButton(std::string(names[i]), i == chosen, {width, 0}) && i != chosen)
                picked = i;
            gui::tooltip(help);
        }
    } else {
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - widthLeftOver);
        picked = gui::dropDown(name, names, chosen);
        gui::tooltip(help);
    }
    ImGui::PopID();
    return picked;
}

std::optional<Value> ParameterRow::draw(StatusLine& status) const {
    const std::string help =
        remark.empty() ? std::string(parameter.help) : fmt::format("{}\n\n{}", parameter.help, remark);
    std::optional<Value> changed;
    ImGui::PushID(parameter.key.data(), parameter.key.data() + parameter.key.size());
    ImGui::BeginDisabled(!enabled);
    const float gap = gui::scaled(4);
    const float resetWidth = ImGui::GetFrameHeight();
    if (parameter.type == ValueType::choice) {
        if (const auto index = choiceRow(name, help, parameter.choices,
                                         static_cast<std::size_t>(std::get<double>(value)), resetWidth))
            changed = static_cast<double>(*index);
    } else if (parameter.namesPolarity && polarities) {
        changed = pickPolarity(*this, help, resetWidth);
    } else if (parameter.type == ValueType::toggle) {
        rowLabel(name, help);
        if (bool on = value != Value(0.0); ImGui::Checkbox("##toggle", &on))
            changed = on ? 1.0 : 0.0;
        gui::identify(name);
        gui::tooltip(help);
        if (beside)
            beside();
    } else {
        const bool slides = std::holds_alternative<double>(value);
        rowLabel(name, help, resetWidth + (slides ? gui::scaled(boxWidth) + gap : 0));
        if (slides || parameter.type == ValueType::colour) {
            changed = slides ? slide(*this, help) : pickColour(*this);
            ImGui::SameLine(0, gap);
            ImGui::SetNextItemWidth(slides ? gui::scaled(boxWidth)
                                           : ImGui::GetContentRegionAvail().x - resetWidth);
        }
        if (std::optional<Value> typed = type(*this, status))
            changed = std::move(typed);
    }
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - resetWidth);
    if (resetButton(*this))
        changed = standard;
    ImGui::EndDisabled();
    ImGui::PopID();
    return changed;
}

} // namespace manafield::app
