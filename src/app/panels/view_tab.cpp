#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

namespace manafield::app {

namespace {

void drawScale(Editor& editor) {
    // Buttons, since a slider would move away from under the mouse.
    constexpr std::array<std::string_view, 5> names{"auto", "1", "1.5", "2", "3"};
    constexpr std::array<double, 5> scales{0, 1, 1.5, 2, 3};
    const auto now = std::find(scales.begin(), scales.end(), editor.settings.scale) - scales.begin();
    if (const auto chosen =
            choiceRow("scale", "The size of the interface, as far as the window has room for it.", names,
                      static_cast<std::size_t>(now)))
        editor.settings.scale = scales.at(*chosen);
}

void drawEffects(Editor& editor) {
    gui::heading("Effects: click one to see it");
    drawSetting(editor, "effects", "shown");
    ImGui::BeginDisabled(!editor.settings.effects);
    const EffectBook& book = *editor.effects.book();
    gui::list(
        "effects", book.effects.size(), 6.4f * ImGui::GetTextLineHeightWithSpacing(), [&](std::size_t line) {
            const std::string& name = std::next(book.effects.begin(), static_cast<std::ptrdiff_t>(line))->first;
            if (gui::selectable(name, false, colours::text)) {
                const View view = editor.view();
                const Point beside(panelWidth * view.uiScale(), 0);
                editor.effects.player.start(name, view.pointAt((Point(view.framebuffer()) + beside) / 2.0),
                                            editor.polarities()[Polarity::first].colour);
            }
            std::string events;
            for (const auto& [event, effect] : book.events)
                events += effect != name ? "" : (events.empty() ? "" : ", ") + gui::spaced(event);
            gui::textAtRight(events, colours::mutedText);
        });
    ImGui::EndDisabled();
    if (gui::button("Make your own", {-1, 0}))
        editor.effects.offerFile();
    gui::tooltip("Shows where the effects file is, after writing the built-in effects there if it is new");
}

} // namespace

void drawViewTab(Editor& editor) {
    Overlays& overlays = editor.document.view().overlays;
    for (const Parameter<Overlays>& parameter : overlayParameters())
        if (const auto value = rowFor(parameter, overlays, Overlays()).draw(editor.status))
            parameter.write(overlays, *value);
    drawScale(editor);

    gui::heading("Share");
    const bool filming = editor.document.frame().filmSeconds.has_value();
    ImGui::BeginDisabled(filming);
    drawSetting(editor, "film_format");
    for (const char* side : {"film_width", "film_height"})
        drawSetting(editor, side, "", 2);
    drawSetting(editor, "film_fps");
    ImGui::EndDisabled();
    gui::ButtonLine button(2);
    if (button(filming ? "Stop###film" : "Record###film",
               editor.settings.keys.withKey(
                   "Film the world as you see it, without the panel, into the current folder", "record"),
               filming))
        action("record").perform(editor);
    if (button("Screenshot",
               editor.settings.keys.withKey("Save a picture of the world in the current folder", "screenshot")))
        action("screenshot").perform(editor);
    drawEffects(editor);
}

} // namespace manafield::app
