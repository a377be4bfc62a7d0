#pragma once

#include "check/stage_checks.hpp"

namespace manafield {

struct Verdict {
    PushError error;
    /// The first stage that differs.
    std::optional<Miss> miss;
    /// The miss is against an earlier plan, not against the reference.
    bool betweenPlans = false;
};

/// Compares one step of any number of engines and plans with the reference, all from the same state.
class Verifier {
public:
    /// `pairs` sets the size of the exact sample; see ExactSample.
    Verifier(Snapshot snapshot, const Workers& workers, double pairs = 2e8);

    /// Replaces the engine's particles. Every particle's push is also held against the first plan that passed,
    /// which covers those that a sample of a large field leaves out. Nonsense from a GPU is a miss too, and
    /// leaves the engine failed.
    Verdict check(Engine& engine, const Plan& plan);

    double allowed() const { return sample_.allowed(); }
    std::size_t sampleSize() const { return sample_.pushes().size(); }
    const State& state() const { return snapshot_.state; }

private:
    /// `stage` follows the engine, so that a fault can be laid to it.
    Verdict compare(Engine& engine, const Plan& plan, std::string_view& stage);
    std::optional<Miss> judge(const PushError& error, double allowed, std::string_view against) const;

    Snapshot snapshot_;
    const Workers& workers_;
    ExactSample sample_;
    std::vector<Particle> byId_;
    Request request_;
    std::string trustedName_;
    std::vector<Push> trusted_;
};

} // namespace manafield
