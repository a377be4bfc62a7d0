#pragma once

#include "io/effect.hpp"
#include "sim/events.hpp"

namespace manafield {

struct Mote {
    const Effect* effect;
    Point origin;
    Point velocity;
    double size;
    glm::vec3 colour;
    double age = 0;

    Point position() const;
};

/// Turns events into motes, and ages them. It only ever reads from the simulation.
class EffectPlayer {
public:
    static constexpr std::size_t mostMotes = 20'000;

    /// Null shows nothing. Another book drops the motes that are alive.
    void use(const std::shared_ptr<const EffectBook>& book);
    void play(std::span<const Event> events);
    /// One effect and those that it links to, whatever its rate.
    void start(std::string_view effect, Point at, glm::vec3 polarityColour);
    void advance(double seconds);

    /// The oldest first.
    std::span<const Mote> motes() const { return motes_; }

private:
    std::shared_ptr<const EffectBook> book_;
    std::vector<Mote> motes_;
    /// For each effect, the starts that its rate has not yet made up for.
    std::map<const Effect*, double> debts_;
    std::uint64_t draws_ = 0;
};

} // namespace manafield
