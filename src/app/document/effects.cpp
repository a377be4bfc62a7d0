#include "app/document/effects.hpp"

#include "core/errors.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

namespace manafield::app {

Effects::Effects(std::filesystem::path path, StatusLine& status)
    : path_(std::move(path)), status_(status), book_(readEffects({})) {}

void Effects::update(double seconds, bool shown) {
    const bool first = std::exchange(fresh_, false);
    if (first)
        watch_.note(path_, stampOf(path_));
    if (first ? stampOf(path_) != FileStamp() : watch_.edited(path_)) {
        try {
            book_ = readEffects(path_);
            if (!first)
                status_.say("Reloaded " + utf8Of(path_));
        } catch (const InputError& error) {
            status_.complain(fmt::format("Keeping the last good effects. {}", error.what()));
        }
    }
    player.use(shown ? book_ : nullptr);
    player.advance(std::min(seconds, 0.1));
}

void Effects::offerFile() const {
    try {
        if (!std::filesystem::exists(path_)) {
            std::filesystem::create_directories(std::filesystem::absolute(path_).parent_path());
            writeFile(path_, defaultEffects());
        }
        status_.say(fmt::format("Edit {}. It is read again each time you save it.", utf8Of(path_)));
    } catch (const std::exception& error) {
        status_.complain(error.what());
    }
}

} // namespace manafield::app
