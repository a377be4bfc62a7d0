#include "api/boundary.hpp"

#include <fmt/format.h>

namespace manafield::api {

mf_status explain(mf_error* error) noexcept {
    const auto say = [&](mf_status status, std::string_view message) {
        if (!error)
            return status;
        std::size_t length = std::min(message.size(), sizeof(error->message) - 1);
        while (length > 0 && length < message.size() && (message[length] & 0xc0) == 0x80)
            --length; // never half a UTF-8 letter
        error->message[message.copy(error->message, length)] = '\0';
        return status;
    };
    try {
        throw;
    } catch (const InputError& mistake) {
        return say(MF_BAD_INPUT, mistake.what());
    } catch (const gl::Fault& fault) {
        return say(
            MF_FAILED,
            fmt::format(
                "the GPU failed: {}. Its particles are lost; mf_restore goes on from a save, on the cpu engine",
                fault.what()));
    } catch (const std::bad_alloc&) {
        return say(MF_FAILED, "out of memory");
    } catch (const std::exception& failure) {
        return say(MF_FAILED, failure.what());
    }
}

Polarity polarityFrom(std::int32_t number, const Simulation& simulation) {
    const PolarityTable& table = simulation.state().scene.rules.polarities;
    if (const std::optional<Polarity> found = number == MF_ALL ? Polarity::none : table.findNumber(number))
        return *found;
    std::string valid;
    for (const Polarity polarity : table.all())
        valid += fmt::format("{} for {}, ", table[polarity].number, table[polarity].name);
    throw InputError(fmt::format("a polarity is {}or 0 for all; not {}", valid, number));
}

Disc discFrom(const mf_disc& disc, const Simulation& simulation) {
    requireCoordinates(disc.x, disc.y);
    radiusInfo.require(disc.radius);
    const Polarity only = polarityFrom(disc.polarity, simulation);
    const bool inside = simulation.state().scene.world.holds({disc.x, disc.y}); // beyond an edge is in a wall
    return {{disc.x, disc.y}, inside ? disc.radius : 0, only == Polarity::none ? everyPolarity : setOf(only)};
}

} // namespace manafield::api
