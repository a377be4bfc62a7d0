#include "view/effect_player.hpp"

namespace manafield {

Point Mote::position() const {
    return origin + velocity * (effect->drag > 0 ? -std::expm1(-effect->drag * age) / effect->drag : age);
}

void EffectPlayer::use(const std::shared_ptr<const EffectBook>& book) {
    if (book_ == book)
        return;
    *this = {};
    book_ = book;
}

void EffectPlayer::play(std::span<const Event> events) {
    if (!book_)
        return;
    // In a scattered order, so that what the rate leaves out is not one side of the world.
    constexpr std::size_t stride = 2'654'435'761;
    const std::size_t first = scramble(++draws_) >> 32U;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const Event& event = events[(first + i * stride) % events.size()];
        const auto binding = book_->events.find(event.name);
        if (binding == book_->events.end())
            continue;
        const Effect& effect = book_->effects.at(binding->second);
        constexpr double burstSeconds = 0.5;
        if (double& debt = debts_[&effect]; debt < burstSeconds * effect.rate) {
            ++debt;
            start(binding->second, event.at, event.colour);
        }
    }
}

void EffectPlayer::start(std::string_view effect, Point at, glm::vec3 polarityColour) {
    if (!book_)
        return;
    const auto within = [&](Interval range) {
        return std::lerp(range.low, range.high, KeyedRandom(++draws_).fraction());
    };
    for (const std::string& name : book_->chains.find(effect)->second) {
        const Effect& each = book_->effects.at(name);
        for (int i = 0; i < each.count && each.lifetime() > 0 && motes_.size() < mostMotes; ++i) {
            const Point direction = heading(within(each.direction) / 360);
            motes_.push_back({&each, at + each.offset, direction * within(each.speed), within(each.size),
                              each.colour.value_or(polarityColour)});
        }
    }
}

void EffectPlayer::advance(double seconds) {
    for (Mote& mote : motes_)
        mote.age += seconds;
    std::erase_if(motes_, [](const Mote& mote) { return mote.age >= mote.effect->lifetime(); });
    for (auto& [effect, debt] : debts_)
        debt = std::max(debt - effect->rate * seconds, 0.0);
}

} // namespace manafield
