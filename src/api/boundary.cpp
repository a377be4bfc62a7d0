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

std::optional<Polarity> polarityFrom(std::int32_t polarity) {
    if (polarity < MF_NEGATIVE || polarity > MF_POSITIVE)
        throw InputError(fmt::format("a polarity is 1, -1, or 0 for both; not {}", polarity));
    if (polarity == MF_BOTH)
        return std::nullopt;
    return polarity == MF_POSITIVE ? Polarity::positive : Polarity::negative;
}

Disc discFrom(const mf_disc& disc) {
    requireCoordinates(disc.x, disc.y);
    radiusInfo.require(disc.radius);
    return {{disc.x, disc.y}, disc.radius, polarityFrom(disc.polarity)};
}

} // namespace manafield::api
