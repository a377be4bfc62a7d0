#include "core/embedded.hpp"
#include "io/effect.hpp"
#include "io/sections.hpp"
#include "platform/file.hpp"
#include "sim/events.hpp"

#include <fmt/format.h>

#include <set>

namespace manafield {

namespace {

constexpr std::size_t mostEffects = 500;
constexpr std::array<std::string_view, 3> phaseNames{"fade_in", "animate", "fade_out"};

/// Moves the keys of a table within the section to a section of their own.
std::optional<Section> takeInner(Section& section, std::string_view name) {
    std::optional<Section> inner;
    std::erase_if(section.entries, [&](const Entry& entry) {
        const bool empty = entry.key == name && entry.value == Value(TableOf<double>());
        if (!empty && !entry.key.starts_with(std::string(name) + '.')) {
            if (entry.key == name)
                failAt(entry.where, fmt::format("{} must be a table, such as {} = {{ key = value }}",
                                                pathOf(section, entry), name));
            return false;
        }
        if (!inner)
            inner = {pathOf(section, {std::string(name), {}, {}}), entry.where};
        if (!empty)
            inner->entries.push_back({entry.key.substr(name.size() + 1), entry.value, entry.where});
        return true;
    });
    return inner;
}

class Reader {
public:
    void add(std::string_view text, const std::filesystem::path& origin) {
        static constexpr std::array<Table, 2> tables{{{"events"}, {"effect", Table::Form::named}}};
        const TomlFile document(text, utf8Of(origin), tables);
        folder_ = origin.parent_path();
        for (const Entry& entry : document.top().entries)
            failUnknown(document.top(), entry, document.tableNames());
        if (document.all("effect").size() > mostEffects)
            failAt(utf8Of(origin), fmt::format("a file holds at most {} effects", mostEffects));
        for (const Section& section : document.all("effect")) {
            book_.effects[section.name()] = readEffect(section);
            places_[section.name()] = section.where;
        }

        std::vector<std::string_view> events;
        for (const EventInfo& event : eventKinds())
            events.push_back(event.name);
        const Section& bindings = document.single("events");
        for (const Entry& entry : bindings.entries) {
            if (std::find(events.begin(), events.end(), entry.key) == events.end())
                failUnknown(bindings, entry, events);
            const std::string name = lowerCase(trimmed(textOf(bindings, entry)));
            book_.events.erase(entry.key);
            if (name != "none" && !name.empty())
                book_.events[entry.key] = known(name, entry.where);
        }
    }

    EffectBook finish() {
        for (const auto& [name, effect] : book_.effects) {
            std::vector<std::string> path;
            chainOf(name, path);
        }
        return std::move(book_);
    }

private:
    const std::string& known(const std::string& name, const std::string& where) const {
        if (book_.effects.contains(name))
            return name;
        std::vector<std::string_view> names;
        for (const auto& [each, effect] : book_.effects)
            names.emplace_back(each);
        failAt(where, fmt::format("there is no effect '{}'; {}", name, suggestName(name, names)));
    }

    const std::vector<std::string>& chainOf(const std::string& name, std::vector<std::string>& path) {
        if (book_.chains.contains(name))
            return book_.chains.at(name);
        if (const auto again = std::find(path.begin(), path.end(), name); again != path.end())
            failAt(places_.at(path.back()), fmt::format("effects start each other in a cycle: {} -> {}",
                                                        fmt::join(again, path.end(), " -> "), name));
        path.push_back(name);
        std::vector<std::string> chain;
        std::set<std::string_view> listed;
        for (const std::string& linked : book_.effects.at(name).with)
            for (const std::string& each : chainOf(known(linked, places_.at(name)), path))
                if (listed.insert(each).second)
                    chain.push_back(each);
        chain.push_back(name);
        path.pop_back();
        return book_.chains[name] = std::move(chain);
    }

    std::shared_ptr<const Image> pictureAt(const std::string& path) {
        std::shared_ptr<const Image>& picture = pictures_[path];
        if (picture)
            return picture;
        Image image = readImage(book_.sprites.emplace_back(folder_ / path), 4);
        constexpr int longestSide = 16384; // what every GL 4.3 device can hold
        if (std::max(image.size.x, image.size.y) > longestSide ||
            (pixels_ += image.pixels.size() / 4) > mostPixels)
            throw InputError(
                fmt::format("{} is too large: a sprite has at most {} pixels on a side, and all together {}",
                            path, longestSide, withSeparators(mostPixels)));
        for (std::size_t i = 0; i < image.pixels.size(); ++i)
            if (i % 4 != 3)
                image.pixels[i] = static_cast<std::uint8_t>(image.pixels[i] * image.pixels[i | 3U] / 255);
        return picture = std::make_shared<const Image>(std::move(image));
    }

    Strip readStrip(const Section& section) {
        Strip strip;
        readInto(strip, stripParameters(), section, {"path"});
        const Entry& entry = required(section, "path");
        const std::string& path = textOf(section, entry);
        strip.picture = locating(entry.where, "", [&] { return pictureAt(path); });
        const glm::ivec2 size = strip.picture->size;
        if (strip.frameSize().y > size.y || strip.firstFrame >= strip.frames())
            failAt(section.where,
                   fmt::format("{} is {} x {}, and has no frame {} of {} x {}", path, size.x, size.y,
                               strip.firstFrame, strip.frameSize().x, strip.frameSize().y));
        return strip;
    }

    static void readPhase(Phase& phase, const Section& section, const std::optional<Strip>& strip) {
        const std::array<Parameter<Phase>, 3> table{
            member<&Phase::alpha>({.key = "alpha", .valid = {0, 1}}),
            member<&Phase::duration>({.key = "duration", .valid = {0, 60}}),
            member<&Phase::frame>(
                {.key = "frame", .valid = {0, strip ? strip->frames() - 1.0 : 0}, .type = ValueType::whole})};
        readInto<Phase>(phase, table, section);
        if (phase.duration) // only a strip gives the animation a length of its own
            required(section, "duration");
    }

    Effect readEffect(Section section) {
        Effect effect;
        if (const std::optional<Section> sprite = takeInner(section, "sprite")) {
            effect.strip = readStrip(*sprite);
            effect.blend = MoteBlend::normal;
            effect.phases[1].duration.reset();
        }
        for (std::size_t i = 0; i < phaseNames.size(); ++i)
            if (const std::optional<Section> phase = takeInner(section, phaseNames.at(i)))
                readPhase(effect.phases.at(i), *phase, effect.strip);
        for (Entry& entry : section.entries)
            entry.key = entry.key == "color" ? "colour" : entry.key;
        readInto(effect, effectParameters(), section, {"sprite", "fade_in", "animate", "fade_out"});
        for (std::string& name : effect.with)
            name = lowerCase(trimmed(name));
        if (effect.lifetime() == 0 && effect.count > 0 && effect.with.empty())
            failAt(section.where,
                   fmt::format("{} would never show: give it a fade_in, animate or fade_out with a duration",
                               section.path));
        return effect;
    }

    EffectBook book_;
    std::filesystem::path folder_;
    std::map<std::string, std::string> places_;
    std::map<std::string, std::shared_ptr<const Image>> pictures_;
    std::size_t pixels_ = 0;
};

} // namespace

std::string_view defaultEffects() {
    return embeddedEffects().front().bytes;
}

EffectBook parseEffects(std::string_view text, const std::filesystem::path& origin) {
    Reader reader;
    reader.add(defaultEffects(), "the built-in effects");
    reader.add(text, origin);
    return reader.finish();
}

std::shared_ptr<const EffectBook> readEffects(const std::optional<std::filesystem::path>& path) {
    return std::make_shared<const EffectBook>(
        parseEffects(path ? readFile(*path, 1'000'000) : "", path.value_or("")));
}

} // namespace manafield
