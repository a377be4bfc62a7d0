#include "app/workbench.hpp"

#include "app/session.hpp"
#include "core/messages.hpp"
#include "lab/refill_report.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

/// Only what tuning changed, so that edits made meanwhile stay.
void adopt(Session& session, const Scene& before, const Scene& tuned) {
    ++session.presses;
    const auto forChanged = [](const auto& table, const auto& from, const auto& to, const auto& set) {
        for (const auto& parameter : table)
            if (parameter.get(from) != parameter.get(to))
                set(std::string(parameter.key), parameter.get(to));
    };
    const auto post = [&](const Edit& edit) { session.runner.post(edit, session.gesture("tune")); };
    forChanged(ruleParameters(), before.rules, tuned.rules, [&](const std::string& key, double value) {
        post(SetRule{key, value});
    });
    for (const GizmoKind& kind : gizmoKinds())
        forChanged(kind.parameters, *before.newGizmo(kind, {0, 0}), *tuned.newGizmo(kind, {0, 0}),
                   [&](const std::string& key, double value) {
                       post(SetDefault{&kind, key, value});
                   });
    for (std::size_t i = 0; i < before.gizmos.size(); ++i)
        if (const AnyGizmo& gizmo = before.gizmos[i]; session.scene().find(gizmo->id))
            forChanged(gizmo.kind().parameters, *gizmo, *tuned.gizmos[i],
                       [&](const std::string& key, double value) {
                           post(SetGizmo{gizmo->id, key, value});
                       });
}

} // namespace

void Workbench::start(Session& session, Work work) {
    result.reset();
    remark.clear();
    const auto errand = errand_ = std::make_shared<Errand>();
    const Watcher watcher = [errand](double share) {
        errand->share = share;
        if (errand->cancelled)
            throw std::runtime_error("cancelled");
    };
    session.runner.post([=, this, work = std::move(work)](Studio& studio) {
        const EngineChoice engine{EngineKind::cpu, studio.simulation().choice().threads};
        studio.mailbox.inBackground(
            [=, this, snapshot = studio.simulation().snapshot(), &mailbox = studio.mailbox] {
                std::function<void(Session&)> finish;
                try {
                    finish = work(snapshot, engine, watcher);
                } catch (const std::exception& error) {
                    finish = [this, words = std::string(error.what())](Session& shown) {
                        shown.complain(remark = words);
                    };
                }
                mailbox.send([=, this](Session& shown) {
                    if (errand_ != errand)
                        return;
                    errand_.reset();
                    finish(shown);
                    if (result)
                        printMessage(fmt::format("{} {}", figuresOf(*result).front().first,
                                                 figuresOf(*result).front().second));
                });
            });
    });
}

void Workbench::measure(Session& session) {
    start(session, [this, trial = goal.trial](const Snapshot& snapshot, const EngineChoice& engine,
                                              const Watcher& watcher) {
        Simulation copy(Restore{std::make_shared<const Snapshot>(snapshot)}, engine, Solver::automatic);
        return
            [this, refill = measureRefill(copy, trial, watcher), rules = snapshot.state.scene.rules](Session&) {
                result = refill;
                measuredRules = rules;
            };
    });
}

void Workbench::tune(Session& session) {
    start(session,
          [this, wanted = goal](const Snapshot& snapshot, const EngineChoice& engine, const Watcher& watcher) {
              const Tuning tuning =
                  tuneRefill(sceneOfCounts(snapshot.state), wanted, engine, Solver::automatic, watcher);
              return [this, tuning, key = wanted.key, before = snapshot.state.scene](Session& shown) {
                  if (shown.scene().origin != before.origin)
                      return shown.say("Another scene is open now, so the tuned rules were not applied.");
                  adopt(shown, before, tuning.scene);
                  result = tuning.check;
                  measuredRules = tuning.scene.rules;
                  remark = fmt::format("Set {} to {:g}, and the limit to {}.", key.substr(key.find('.') + 1),
                                       tuning.to, withSeparators(tuning.scene.rules.limit));
                  shown.say(remark);
              };
          });
}

void Workbench::cancel() {
    if (errand_)
        std::exchange(errand_, {})->cancelled = true;
}

} // namespace manafield::app
