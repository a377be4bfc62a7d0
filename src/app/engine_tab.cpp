#include "app/panel.hpp"
#include "app/parameter_row.hpp"
#include "app/widgets.hpp"
#include "check/accuracy.hpp"
#include "core/messages.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

std::string compare(const Snapshot& snapshot, const std::vector<Push>& pushes, unsigned threads) {
    if (pushes.empty())
        return "There are no particles to compare.";
    constexpr double pairs = 2e7; // about half a second
    const ExactSample exact(snapshot, Workers(threads), pairs);
    const PushError error = exact.errorOf(sortedById(pushes));
    return fmt::format(
        "At step {}, the error is {:.2g}: {} the {:.2g} allowed. Compared on {} of {} particles.",
        snapshot.state.step, error.rms, error.rms <= exact.allowed() ? "within" : "OVER", exact.allowed(),
        withSeparators(exact.pushes().size()), withSeparators(pushes.size()));
}

void startComparison(Session& session) {
    session.comparison = "Comparing...";
    session.runner.post([](Studio& studio) {
        Simulation& simulation = studio.simulation();
        if (simulation.engine().kind() == EngineKind::reference)
            return studio.mailbox.send([](Session& shown) { shown.comparison = "This is the reference."; });
        studio.mailbox.inBackground(
            [snapshot = simulation.snapshot(), threads = simulation.choice().threads,
             pushes = simulation.engine().pushes(simulation.state().scene.rules, simulation.keptPlan()),
             &mailbox = studio.mailbox] {
                mailbox.send([words = compare(snapshot, pushes, threads)](Session& shown) {
                    printMessage(words);
                    shown.comparison = words;
                });
            });
    });
}

} // namespace

void drawEngineTab(Session& session) {
    const Frame& frame = session.frame();
    if (const auto kind = choiceRow("engine", "What computes the steps. The reference is exact and slow.",
                                    engineNames, static_cast<std::size_t>(frame.engine))) {
        session.engine.kind = static_cast<EngineKind>(*kind);
        session.edit(UseEngine{session.engine}, "engine");
    }
    if (const auto solver =
            choiceRow("solver", "How the pushes are summed. Auto takes the fastest that meets the tolerance.",
                      solverNames, static_cast<std::size_t>(session.state().wantedSolver)))
        session.edit(UseSolver{static_cast<Solver>(*solver)}, "solver");
    if (ImGui::Button("Compare with reference", {-1, 0}))
        startComparison(session);
    gui::tooltip("Measures the engine's error in the push, now, against the exact sum over all pairs");
    if (!session.comparison.empty())
        gui::paragraph(session.comparison, palette::text);
    if (const ErrorRecord& errors = session.state().errors;
        errors.error() && frame.engine != EngineKind::reference) {
        gui::paragraph(fmt::format("Measured error: {:.2g}, of {:.2g} allowed", errors.lately.error(),
                                   errors.allowed(session.scene().rules)),
                       palette::text);
        gui::tooltip(
            "The engine keeps checking a sample of its pushes, and takes a stricter plan before it would miss");
    }
    gui::paragraph(fmt::format("{}\n{}", describe(frame.plan), frame.device));
    if (frame.solverNotice)
        gui::paragraph(*frame.solverNotice, palette::warning);

    gui::heading("Rewind and undo");
    if (drawSetting(session, "history_memory", "memory"))
        session.runner.post(
            [bytes = session.settings.historyBytes()](Studio& studio) { studio.setHistoryBytes(bytes); });
    gui::paragraph(fmt::format("{:.1f} MB in use, for {} steps", static_cast<double>(frame.historyBytes) / 1e6,
                               withSeparators(frame.extent.last - frame.extent.first)));
}

} // namespace manafield::app
