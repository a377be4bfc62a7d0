// Small pieces of the interface. Users' text goes through them as it is, and never as a format string.
#pragma once

#include "app/gui/gui.hpp"

namespace manafield::app::gui {

void text(std::string_view words, glm::vec3 colour = colours::text);
/// At the right end of the line just drawn.
void textAtRight(const std::string& words, glm::vec3 colour);
/// Wrapped.
void paragraph(std::string_view words, glm::vec3 colour = colours::mutedText);
void heading(std::string_view title);
/// A name, and a value with its unit.
void valueLine(const ParameterInfo& parameter, const Value& value);
/// Such as "max speed" for max_speed.
std::string spaced(std::string_view key);
/// For the item just drawn.
void tooltip(std::string_view words);

bool button(const std::string& label, ImVec2 size);
/// A button that stays lit while its choice holds.
bool toggleButton(const std::string& label, bool lit, ImVec2 size);

/// Buttons of equal width that fill a line.
class ButtonLine {
public:
    explicit ButtonLine(std::size_t count, float gap = 4);

    bool operator()(const std::string& label, std::string_view help, bool lit = false);

private:
    float gap_;
    float width_;
    bool started_ = false;
};

/// Returns the index of a newly chosen item.
std::optional<std::size_t> dropDown(std::string_view name, std::span<const std::string_view> items,
                                    std::size_t chosen);

bool inputText(const char* id, const std::string& hint, std::string& text, ImGuiInputTextFlags flags = 0);
/// Returns the new text once the user leaves the box, unless by Esc.
std::optional<std::string> editText(const char* id, const std::string& hint, const std::string& shown);

/// A box that scrolls. Only the lines in sight are drawn.
void list(const char* id, std::size_t lines, float height, const std::function<void(std::size_t)>& drawLine);
/// A line of a list. It answers when the button goes down.
bool selectable(std::string_view words, bool selected, glm::vec3 colour);

/// In framebuffer pixels, under the panel.
void circleOverWorld(Point centre, double radius, glm::vec3 colour, float width = 1.2f);
void boxOverWorld(Point centre, Point size, glm::vec3 colour);
void labelOverWorld(Point topCentre, const std::string& words);

} // namespace manafield::app::gui
