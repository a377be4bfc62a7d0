#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

void drawEngineTab(Editor& editor) {
    const Frame& frame = editor.document.frame();
    if (const auto kind = choiceRow("engine", "What computes the steps. The reference is exact and slow.",
                                    engineNames, static_cast<std::size_t>(frame.engine)))
        editor.document.send(SwitchEngine{static_cast<EngineKind>(*kind)});
    if (const auto solver =
            choiceRow("solver", "How the pushes are summed. Auto takes the fastest that meets the tolerance.",
                      solverNames, static_cast<std::size_t>(editor.document.state().wantedSolver)))
        editor.document.edit(UseSolver{static_cast<Solver>(*solver)}, "solver");
    drawRule(editor.document, "tolerance");
    drawRule(editor.document, "timestep");
    if (gui::button("Compare with reference", {-1, 0})) {
        editor.comparison = "Comparing...";
        editor.document.send(CompareWithReference{});
    }
    gui::tooltip("Measures the engine's error in the push, now, against the exact sum over all pairs");
    if (!editor.comparison.empty())
        gui::paragraph(editor.comparison, colours::text);
    if (const ErrorRecord& errors = editor.document.state().errors;
        errors.error() && frame.engine != EngineKind::reference) {
        gui::paragraph(fmt::format("Measured error: {:.2g}, of {:.2g} allowed", errors.lately.error(),
                                   errors.allowed(editor.document.scene().rules)),
                       colours::text);
        gui::tooltip(
            "The engine keeps checking a sample of its pushes, and takes a stricter plan before it would miss");
    }
    gui::paragraph(fmt::format("{}\n{}", describe(frame.plan), frame.device));
    if (frame.solverNotice)
        gui::paragraph(*frame.solverNotice, colours::warning);

    gui::heading("Rewind and undo");
    if (drawSetting(editor, "history_memory", "memory"))
        editor.document.send(SetHistoryBytes{editor.settings.historyBytes()});
    gui::paragraph(fmt::format("{:.1f} MB in use, for {} steps", static_cast<double>(frame.historyBytes) / 1e6,
                               withSeparators(frame.extent.last - frame.extent.first)));
}

} // namespace manafield::app
