// Where C's pointers and codes meet C++'s values and exceptions.
#pragma once

#include "api/host.hpp"
#include "core/errors.hpp"

#include <manafield/manafield.h>

#include <cfenv>

struct mf_sim { // NOLINT(readability-identifier-naming): C's name
    manafield::api::Host host;
    mf_error error{};
    std::string saved{};
    std::string text{};
};

namespace manafield::api {

/// While it lives, the thread rounds to nearest and traps nothing, whatever the host has set.
class PlainArithmetic {
public:
    PlainArithmetic() {
        std::fegetenv(&hosts_);
        std::fesetenv(FE_DFL_ENV);
    }
    PlainArithmetic(const PlainArithmetic&) = delete;
    PlainArithmetic& operator=(const PlainArithmetic&) = delete;
    ~PlainArithmetic() { std::fesetenv(&hosts_); }

private:
    std::fenv_t hosts_{};
};

/// Call in a catch block. `error` may be null.
mf_status explain(mf_error* error) noexcept;

template <class Work>
mf_status guarded(mf_sim* sim, const Work& work) noexcept {
    if (!sim)
        return MF_BAD_INPUT;
    const PlainArithmetic plain;
    try {
        sim->host.run(work);
        return MF_OK;
    } catch (...) {
        return explain(&sim->error);
    }
}

template <class Value>
Value* given(Value* pointer) {
    if (!pointer)
        throw InputError("a pointer that is needed is null");
    return pointer;
}

template <class Item>
std::span<Item> given(Item* items, std::size_t size) {
    return {size > 0 ? given(items) : items, size};
}

/// These throw an InputError for what is not valid. The first gives none for MF_ALL.
Polarity polarityFrom(std::int32_t number, const Simulation& simulation);
Disc discFrom(const mf_disc& disc, const Simulation& simulation);

inline mf_particle particleFor(const Particle& particle, Point at, const Simulation& simulation) {
    return {particle.id,
            at.x,
            at.y,
            particle.velocity.x,
            particle.velocity.y,
            simulation.state().scene.rules.polarities[particle.polarity].number};
}

} // namespace manafield::api
