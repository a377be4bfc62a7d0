#include "app/panel.hpp"
#include "app/parameter_row.hpp"
#include "app/widgets.hpp"

namespace manafield::app {

namespace {

void drawScale(Session& session) {
    // Buttons, since a slider would move away from under the mouse.
    constexpr std::array<std::string_view, 5> names{"auto", "1", "1.5", "2", "3"};
    constexpr std::array<double, 5> scales{0, 1, 1.5, 2, 3};
    const auto now = std::find(scales.begin(), scales.end(), session.settings.scale) - scales.begin();
    if (const auto chosen =
            choiceRow("scale", "The size of the interface, as far as the window has room for it.", names,
                      static_cast<std::size_t>(now)))
        session.settings.scale = scales.at(*chosen);
}

void drawEffects(Session& session) {
    gui::heading("Effects: click one to see it");
    drawSetting(session, "effects", "shown");
    ImGui::BeginDisabled(!session.settings.effects);
    const EffectBook& book = *session.effects.book();
    gui::list(
        "effects", book.effects.size(), 6.4f * ImGui::GetTextLineHeightWithSpacing(), [&](std::size_t line) {
            const std::string& name = std::next(book.effects.begin(), static_cast<std::ptrdiff_t>(line))->first;
            if (gui::selectable(name, false, palette::text)) {
                const View view = session.view();
                const Point beside(panelWidth * view.uiScale(), 0);
                session.effects.player.start(name, view.pointAt((Point(view.framebuffer()) + beside) / 2.0),
                                             Polarity::positive);
            }
            std::string events;
            for (const auto& [event, effect] : book.events)
                events += effect != name ? "" : (events.empty() ? "" : ", ") + gui::spaced(event);
            gui::textAtRight(events, palette::mutedText);
        });
    ImGui::EndDisabled();
    if (ImGui::Button("Make your own", {-1, 0}))
        session.effects.offerFile(session);
    gui::tooltip("Shows where the effects file is, after writing the built-in effects there if it is new");
}

} // namespace

void drawViewTab(Session& session) {
    for (const Parameter<Display>& parameter : displayParameters())
        if (const auto value =
                ParameterRow{parameter, parameter.get(session.display), parameter.get(Display())}.draw(session))
            parameter.set(session.display, *value);
    drawScale(session);

    gui::heading("Share");
    const bool filming = session.frame().filmSeconds.has_value();
    ImGui::BeginDisabled(filming);
    drawSetting(session, "film_format");
    for (const char* side : {"film_width", "film_height"})
        drawSetting(session, side, "", 2);
    drawSetting(session, "film_fps");
    ImGui::EndDisabled();
    gui::ButtonLine button(2);
    if (button(filming ? "Stop###film" : "Record###film",
               session.withKey("Film the world as you see it, without the panel, into the current folder",
                               "record"),
               filming))
        session.perform(action("record"));
    if (button("Screenshot",
               session.withKey("Save a picture of the world in the current folder", "screenshot")))
        session.perform(action("screenshot"));
    drawEffects(session);
}

} // namespace manafield::app
