#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

/// Momentum shows only very near 1, so its slider moves the steps in which a velocity falls by e.
constexpr Interval glideSteps{0.3, 3000};

double glideOf(double momentum) {
    return momentum >= 1 ? glideSteps.high : -1 / std::log(std::max(momentum, 1e-9));
}

double momentumOf(double glide) {
    if (glide <= glideSteps.low || glide >= glideSteps.high)
        return glide <= glideSteps.low ? 0 : 1;
    return std::round(1e4 * std::exp(-1 / glide)) / 1e4;
}

/// It takes a thousand evaluations of the law, and so is kept from frame to frame.
double crowdingPerParticle(const Rules& rules, const Torus& world) {
    static std::optional<std::tuple<Rules, Torus, double>> kept;
    if (!kept || std::get<Rules>(*kept) != rules || std::get<Torus>(*kept) != world)
        kept = {rules, world, crowdingStrength(rules, world, 1)};
    return std::get<double>(*kept);
}

void tailor(ParameterRow& row, const Parameter<Rules>& rule, const State& state) {
    const Rules& rules = state.scene.rules;
    if (isFor<&Rules::strength>(rule) && rules.crowding && rules.core == 0 &&
        rules.polarities == PolarityTable()) {
        row.mark = crowdingPerParticle(rules, state.scene.world) / static_cast<double>(state.census.total());
        if (*row.mark < row.slider.high)
            row.remark = fmt::format(
                "At this density, more than {:.3g} (the mark) changes nothing: crowding cancels it.",
                *row.mark);
    } else if (isFor<&Rules::range>(rule)) {
        row.slider.high = ForceLaw::of(rules).longestEvenRange(state.scene.world);
        row.slider.low = std::min(row.slider.low, row.slider.high / 100);
        row.remark = "The slider stops where like particles would begin to clump in this world.";
        if (kindOf(rules.law).beginsAtCore) {
            row.slider.low = std::max(row.slider.low, 1.05 * rules.core);
            row.slider.high = std::max(row.slider.high, 2 * row.slider.low);
        }
    } else if (isFor<&Rules::core>(rule)) {
        row.slider.high = (kindOf(rules.law).beginsAtCore ? 0.95 : 2) * rules.range;
    } else if (isFor<&Rules::coreStrength>(rule)) {
        row.enabled = rules.core > 0;
    } else if (isFor<&Rules::falloff>(rule)) {
        row.enabled = kindOf(rules.law).hasFalloff;
    } else if (isFor<&Rules::momentum>(rule)) {
        row.enabled = rules.inertia;
        row.slider = glideSteps;
        row.toSlider = glideOf;
        row.fromSlider = momentumOf;
        row.caption = rules.momentum >= 1
                          ? "glides on"
                          : fmt::format("glide {:.2g} s", glideOf(rules.momentum) * rules.timestep);
    }
}

void drawMomentumPresets(Document& document, const Rules& rules) {
    for (const auto& [name, momentum] : {std::pair{"slight", 0.95}, {"full", 1.0}}) {
        ImGui::SameLine();
        if (gui::toggleButton(name, rules.inertia && rules.momentum == momentum, {gui::scaled(58), 0})) {
            document.edit(SetRule{"momentum", momentum}, "inertia");
            document.edit(SetRule{"inertia", 1.0}, "inertia");
        }
        gui::tooltip(fmt::format("Inertia on, with momentum {}", momentum));
    }
}

} // namespace

void drawRule(Document& document, std::string_view key) {
    const Rules& rules = document.scene().rules;
    const Parameter<Rules>& rule = parameterOf("the ruleset", {ruleParameters()}, key);
    ParameterRow row = rowFor(rule, rules, document.state().openedRules);
    tailor(row, rule, document.state());
    if (isFor<&Rules::inertia>(rule))
        row.beside = [&] { drawMomentumPresets(document, rules); };
    if (const std::optional<Value> value = row.draw(document.status()))
        document.edit(SetRule{std::string(rule.key), *value}, std::string(rule.key));
}

void drawRulesTab(Editor& editor) {
    drawForceCurve(editor);
    for (const Parameter<Rules>& rule : ruleParameters())
        if (!isFor<&Rules::tolerance>(rule) && !isFor<&Rules::timestep>(rule)) // the Engine tab has them
            drawRule(editor.document, rule.key);
}

} // namespace manafield::app
