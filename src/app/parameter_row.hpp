#pragma once

#include "app/session.hpp"

namespace manafield::app {

/// One line of the panel: a name, a slider with the unit, a box to type in, and a reset button.
struct ParameterRow {
    const ParameterInfo& parameter;
    double value;
    double standard;
    Interval slider = parameter.slider;
    SliderScale scale = parameter.scale;
    std::string_view name = parameter.key;
    /// For a slider that moves another quantity than the value itself.
    double (*toSlider)(double) = nullptr;
    double (*fromSlider)(double) = nullptr;
    std::string caption = std::string(parameter.unit);
    /// A value to point out on the slider, and why.
    std::optional<double> mark{};
    std::string remark{};
    bool enabled = true;
    /// Draws more on the line of a toggle.
    std::function<void()> beside{};

    /// Returns the new value, if the user gave a valid one.
    std::optional<double> draw(Session& session) const;
};

/// A row for one of the settings, kept to multiples of `step` if that is given. Returns whether it changed.
bool drawSetting(Session& session, std::string_view key, std::string_view name = "", double step = 0);

/// Starts a line with a name in the left column, and sets the width of what follows.
void rowLabel(std::string_view name, std::string_view help, float widthLeftOver = 0);

/// Returns the index of a newly chosen name.
std::optional<std::size_t> choiceRow(std::string_view name, std::string_view help,
                                     std::span<const std::string_view> names, std::size_t chosen,
                                     float widthLeftOver = 0);

} // namespace manafield::app
