#include "app/gui/widgets.hpp"

#include <fmt/format.h>

namespace manafield::app::gui {

namespace {

ImVec2 inCoordinates(Point pixels) {
    const glm::vec2 at = glm::vec2(pixels) / ImGui::GetIO().DisplayFramebufferScale.x;
    return {at.x, at.y};
}

} // namespace

void text(std::string_view words, glm::vec3 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colourOf(colour));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void textAtRight(const std::string& words, glm::vec3 colour) {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(words.c_str()).x);
    text(words, colour);
}

bool button(const std::string& label, ImVec2 size) {
    const bool pressed = ImGui::Button(label.c_str(), size);
    identify(label);
    return pressed;
}

bool toggleButton(const std::string& label, bool lit, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = button(label, size);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return pressed;
}

void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(scaled(340));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void paragraph(std::string_view words, glm::vec3 colour) {
    ImGui::PushTextWrapPos();
    text(words, colour);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view title) {
    ImGui::Spacing();
    text(title, colours::mutedText);
    ImGui::Separator();
}

std::string spaced(std::string_view key) {
    std::string words(key);
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

void valueLine(const ParameterInfo& parameter, const Value& value) {
    text(spaced(parameter.key), colours::mutedText);
    ImGui::SameLine(scaled(100));
    const auto* number = std::get_if<double>(&value);
    const bool fraction = parameter.type == ValueType::number && number && std::abs(*number) < 100;
    text(fmt::format("{} {}",
                     fraction ? fmt::format("{:.3g}", *number)
                     : number ? parameter.describe(*number)
                              : parameter.textOf(value),
                     parameter.unit));
}

ButtonLine::ButtonLine(std::size_t count, float gap)
    : gap_(scaled(gap)), width_((ImGui::GetContentRegionAvail().x + gap_) / static_cast<float>(count) - gap_) {}

bool ButtonLine::operator()(const std::string& label, std::string_view help, bool lit) {
    if (std::exchange(started_, true))
        ImGui::SameLine(0, gap_);
    const bool pressed = toggleButton(label, lit, {width_, 0});
    tooltip(help);
    return pressed;
}

std::optional<std::size_t> dropDown(std::string_view name, std::span<const std::string_view> items,
                                    std::size_t chosen) {
    if (!ImGui::BeginCombo("##choice", std::string(items[chosen]).c_str(), ImGuiComboFlags_HeightLarge)) {
        identify(name);
        return std::nullopt;
    }
    std::optional<std::size_t> picked;
    for (std::size_t i = 0; i < items.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable(std::string(items[i]).c_str(), i == chosen))
            picked = i;
        identify(items[i]);
        ImGui::PopID();
    }
    if (escaped())
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    return picked;
}

bool inputText(const char* id, const std::string& hint, std::string& text, ImGuiInputTextFlags flags) {
    std::string buffer = text;
    buffer.resize(text.size() + 4096);
    const bool answered = ImGui::InputTextWithHint(id, hint.c_str(), buffer.data(), buffer.size(),
                                                   flags | ImGuiInputTextFlags_AutoSelectAll);
    text = buffer.substr(0, buffer.find('\0'));
    return answered;
}

std::optional<std::string> editText(const char* id, const std::string& hint, const std::string& shown) {
    // Dear ImGui hands over the text only on frames when it changes, so the last of those is kept.
    static std::string draft;
    if (std::string typed = shown; inputText(id, hint, typed))
        draft = typed;
    return ImGui::IsItemDeactivatedAfterEdit() && draft != shown && !escaped() ? std::optional(draft)
                                                                               : std::nullopt;
}

void list(const char* id, std::size_t lines, float height, const std::function<void(std::size_t)>& drawLine) {
    if (!ImGui::BeginListBox(fmt::format("##{}", id).c_str(), {-1, height}))
        return;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(lines)); clipper.Step();)
        for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
            ImGui::PushID(line);
            drawLine(static_cast<std::size_t>(line));
            ImGui::PopID();
        }
    ImGui::EndListBox();
}

bool selectable(std::string_view words, bool selected, glm::vec3 colour) {
    const float left = ImGui::GetCursorPosX();
    ImGui::Selectable("##line", selected, ImGuiSelectableFlags_DontClosePopups);
    const bool pressed = ImGui::IsItemClicked();
    identify(words);
    ImGui::SameLine(left);
    text(words, colour);
    return pressed;
}

void circleOverWorld(Point centre, double radius, glm::vec3 colour, float width) {
    ImGui::GetBackgroundDrawList()->AddCircle(inCoordinates(centre), inCoordinates(Point(radius)).x,
                                              packed(colour, 0.7f), 48, scaled(width));
}

void boxOverWorld(Point centre, Point size, glm::vec3 colour) {
    ImGui::GetBackgroundDrawList()->AddRect(inCoordinates(centre - size / 2.0),
                                            inCoordinates(centre + size / 2.0), packed(colour, 0.7f));
}

void labelOverWorld(Point topCentre, const std::string& words) {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const ImVec2 low(std::round(inCoordinates(topCentre).x - size.x / 2),
                     std::round(inCoordinates(topCentre).y));
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({low.x - scaled(4), low.y}, {low.x + size.x + scaled(4), low.y + size.y + scaled(1)},
                         packed(colours::background, 0.75f), scaled(4));
    canvas.AddText(low, packed(colours::text), words.c_str());
}

} // namespace manafield::app::gui
