#include "app/effects.hpp"

#include "app/session.hpp"
#include "core/errors.hpp"
#include "io/output_file.hpp"

#include <fmt/format.h>

namespace manafield::app {

Effects::Effects(const std::optional<std::filesystem::path>& path)
    : path_(path.value_or(ownEffectsPath())), book_(readEffects({})) {}

void Effects::update(Session& session, double seconds) {
    const bool first = std::exchange(fresh_, false);
    if (first)
        watch_.note(path_, stampOf(path_));
    if (first ? stampOf(path_) != Stamp() : watch_.edited(path_)) {
        try {
            book_ = readEffects(path_);
            if (!first)
                session.say("Reloaded " + path_.string());
        } catch (const InputError& error) {
            session.complain(fmt::format("Keeping the last good effects. {}", error.what()));
        }
    }
    player.use(session.settings.effects ? book_ : nullptr);
    player.advance(std::min(seconds, 0.1));
}

void Effects::offerFile(Session& session) const {
    try {
        if (!std::filesystem::exists(path_)) {
            std::filesystem::create_directories(std::filesystem::absolute(path_).parent_path());
            writeFile(path_, defaultEffects());
        }
        session.say(fmt::format("Edit {}. It is read again each time you save it.", path_.string()));
    } catch (const std::exception& error) {
        session.complain(error.what());
    }
}

} // namespace manafield::app
