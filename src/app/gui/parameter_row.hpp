#pragma once

#include "app/document/status_line.hpp"
#include "core/polarities.hpp"

namespace manafield::app {

/// One line of the panel: a name, the control that suits the parameter's type, and a reset button.
struct ParameterRow {
    const ParameterInfo& parameter;
    Value value;
    Value standard;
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
    /// What a parameter that names a polarity chooses among.
    const PolarityTable* polarities = nullptr;
    /// What stands for the empty text there, if that is a choice of its own.
    std::string_view emptyWord{};
    /// Draws more on the line of a toggle.
    std::function<void()> beside{};

    /// Returns the new value, if the user gave a valid one.
    std::optional<Value> draw(StatusLine& status) const;
};

/// `standard` is what the reset button goes back to.
template <class Owner>
ParameterRow rowFor(const Parameter<Owner>& parameter, const Owner& owner, const Owner& standard,
                    const PolarityTable* polarities = nullptr) {
    return {.parameter = parameter,
            .value = parameter.read(owner),
            .standard = parameter.read(standard),
            .polarities = polarities};
}

/// Starts a line with a name in the left column, and sets the width of what follows.
void rowLabel(std::string_view name, std::string_view help, float widthLeftOver = 0);

/// Buttons, or a drop-down list if they do not fit. Returns the index of a newly chosen name.
std::optional<std::size_t> choiceRow(std::string_view name, std::string_view help,
                                     std::span<const std::string_view> names, std::size_t chosen,
                                     float widthLeftOver = 0);

} // namespace manafield::app
