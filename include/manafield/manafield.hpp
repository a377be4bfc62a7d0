// manafield for C++17 and later. manafield.h says what each call does. Nothing here throws, except
// std::bad_alloc.
#pragma once

#include <manafield/manafield.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

namespace mf {

using Cost = mf_cost;
using Disc = mf_disc;
using Event = mf_event;
using Gizmo = mf_gizmo;
using Info = mf_info;
using Level = mf_level;
using Particle = mf_particle;
using Polarity = mf_polarity_info;
using Rect = mf_rect;
using Tile = mf_tile;

/// The outcome of a call. It converts to true on success.
struct Status {
    mf_status code = MF_OK;
    std::string error{};

    explicit operator bool() const { return code == MF_OK; }
};

/// A Status with a value, which is zero or empty after a failure.
template <class Value>
struct Result : Status {
    Value value{};

    Value& operator*() & { return value; }
    const Value& operator*() const& { return value; }
    /// By value, so that a loop over *field.events() outlives the result.
    Value operator*() && { return std::move(value); }
    Value* operator->() { return &value; }
    const Value* operator->() const { return &value; }
};

struct Options {
    mf_engine engine = MF_CPU;
    int threads = 0;
    std::vector<std::string> settings{};
};

class Simulation {
public:
    using Id = std::uint64_t;

    static Result<Simulation> open(const std::string& scene, const Options& options = {});
    static Result<Simulation> fromText(const std::string& toml, const Options& options = {});

    Status step(std::uint64_t steps = 1) { return call(mf_step, steps); }
    Result<std::uint64_t> advance(double seconds, std::uint64_t mostSteps = 0) {
        return ask<std::uint64_t>(mf_advance, seconds, mostSteps);
    }
    double leftover() const { return *ask<double>(mf_get_leftover); }
    Info info() const { return *ask<Info>(mf_get_info); }

    Status set(const std::string& key, const std::string& text) {
        return call(mf_set, key.c_str(), text.c_str());
    }
    Result<std::string> get(const std::string& key) const { return askText(mf_get, key.c_str()); }
    Result<std::string> ruleset() const { return askText(mf_get_ruleset); }
    Status setRuleset(const std::string& toml) { return call(mf_set_ruleset, toml.c_str()); }

    Result<std::vector<Polarity>> polarities() const {
        return read<Polarity>(MF_MOST_POLARITIES, mf_read_polarities);
    }
    Result<std::int32_t> findPolarity(const std::string& name) const {
        return ask<std::int32_t>(mf_find_polarity, name.c_str());
    }
    Result<std::int32_t> addPolarity(const std::string& name) {
        return ask<std::int32_t>(mf_add_polarity, name.c_str());
    }
    Status removePolarity(std::int32_t number) { return call(mf_remove_polarity, number); }

    Status setRule(const std::string& key, double value) { return call(mf_set_rule, key.c_str(), value); }
    Result<double> rule(const std::string& key) const { return ask<double>(mf_get_rule, key.c_str()); }

    Result<Id> addGizmo(const std::string& kind, double x, double y) {
        return ask<Id>(mf_add_gizmo, kind.c_str(), x, y);
    }
    Result<Id> findGizmo(const std::string& name) const { return ask<Id>(mf_find_gizmo, name.c_str()); }
    Status moveGizmo(Id id, double x, double y) { return call(mf_move_gizmo, id, x, y); }
    Status setGizmo(Id id, const std::string& key, double value) {
        return call(mf_set_gizmo, id, key.c_str(), value);
    }
    Result<double> gizmo(Id id, const std::string& key) const {
        return ask<double>(mf_get_gizmo, id, key.c_str());
    }
    Status setGizmoText(Id id, const std::string& key, const std::string& text) {
        return call(mf_set_gizmo_text, id, key.c_str(), text.c_str());
    }
    Result<std::string> gizmoText(Id id, const std::string& key) const {
        return askText(mf_get_gizmo_text, id, key.c_str());
    }
    Status removeGizmo(Id id) { return call(mf_remove_gizmo, id); }

    Status steerGizmo(Id id, mf_move move) { return call(mf_steer_gizmo, id, move); }
    Result<std::vector<Tile>> gizmoTiles(Id id) const { return read<Tile>(5000, mf_read_gizmo_tiles, id); }
    Status setWalls(const std::vector<Tile>& tiles, bool blocked = true) {
        return call(mf_set_walls, tiles.data(), tiles.size(), blocked);
    }
    Result<std::vector<std::uint8_t>> walls() const { return read<std::uint8_t>(tileCount(), mf_read_walls); }

    /// The empty name leaves them with none.
    Status setTerrain(const std::vector<Tile>& tiles, const std::string& name) {
        return call(mf_set_terrain, tiles.data(), tiles.size(), name.empty() ? nullptr : name.c_str());
    }
    Result<std::vector<std::uint8_t>> terrain() const {
        return read<std::uint8_t>(tileCount(), mf_read_terrain);
    }
    Result<std::vector<const char*>> terrainNames() const {
        return read<const char*>(MF_MOST_TERRAINS, mf_read_terrain_names);
    }

    Result<std::vector<Gizmo>> gizmos() const { return read<Gizmo>(info().gizmos, mf_read_gizmos); }
    Result<std::vector<Particle>> particles() const {
        return read<Particle>(info().positive + info().negative, mf_read_particles);
    }

    Result<std::vector<Particle>> particlesIn(const Rect& rect) const {
        const Result<std::vector<float>> held = densityIn(rect, 1, 1);
        // A float rounds a count of many millions.
        return read<Particle>(held ? static_cast<std::size_t>(held->front()) + 4 : 0, mf_read_particles_in,
                              &rect);
    }

    /// All the events since the last call.
    Result<std::vector<Event>> events() {
        constexpr std::size_t few = 64;
        Result<std::vector<Event>> all;
        for (std::size_t got = few; got == few;) {
            const Result<std::vector<Event>> some = read<Event>(few, mf_read_events);
            static_cast<Status&>(all) = static_cast<const Status&>(some);
            all->insert(all->end(), some->begin(), some->end());
            got = some->size();
        }
        return all;
    }

    Status addParticles(const Disc& disc, std::size_t count) { return call(mf_add_particles, &disc, count); }
    Status addParticlesAt(const std::vector<double>& xy, std::int32_t polarity = MF_POSITIVE) {
        return call(mf_add_particles_at, xy.data(), xy.size() / 2, polarity);
    }

    Result<std::size_t> count(const Disc& disc) const { return ask<std::size_t>(mf_count, &disc); }
    Result<std::size_t> spend(const Disc& disc, std::size_t most, std::size_t minimum = 0) {
        const Cost cost{disc, most, minimum};
        return ask<std::size_t>(mf_spend, &cost);
    }
    Result<std::vector<Particle>> spendParticles(const Disc& disc, std::size_t most, std::size_t minimum = 0) {
        const Cost cost{disc, std::min(most, info().positive + info().negative), minimum};
        std::vector<Particle> taken(cost.most);
        const Result<std::size_t> got = ask<std::size_t>(mf_spend_particles, &cost, taken.data());
        taken.erase(taken.begin() + static_cast<std::ptrdiff_t>(*got), taken.end());
        return {{got.code, got.error}, std::move(taken)};
    }
    Result<std::vector<std::size_t>> countMany(const std::vector<Disc>& discs) const {
        return fill<std::size_t>(discs.size(), mf_count_many, discs.data(), discs.size());
    }
    Result<std::vector<std::size_t>> spendMany(const std::vector<Cost>& costs) {
        return fill<std::size_t>(costs.size(), mf_spend_many, costs.data(), costs.size());
    }
    Result<std::vector<float>> density(std::size_t columns, std::size_t rows,
                                       std::int32_t polarity = MF_BOTH) const {
        return fill<float>(cellCount(columns, rows), mf_density, columns, rows, polarity);
    }
    Result<std::vector<float>> densityIn(const Rect& rect, std::size_t columns, std::size_t rows) const {
        return fill<float>(cellCount(columns, rows), mf_density_in, &rect, columns, rows);
    }
    Result<Level> level(const Disc& disc) const { return ask<Level>(mf_get_level, &disc); }
    Result<Level> richest(const Disc& disc, double spotRadius) const {
        return ask<Level>(mf_find_richest, &disc, spotRadius);
    }

    Result<std::string> save() const {
        const void* bytes = nullptr;
        const Result<std::size_t> size = ask<std::size_t>(mf_save, &bytes);
        return {{size.code, size.error}, size ? std::string(static_cast<const char*>(bytes), *size) : ""};
    }
    Status restore(const std::string& bytes) { return call(mf_restore, bytes.data(), bytes.size()); }
    Result<std::uint64_t> hash() const { return ask<std::uint64_t>(mf_hash); }

    mf_sim* handle() const { return sim_.get(); }

private:
    static Result<Simulation> create(decltype(mf_create) make, const std::string& source,
                                     const Options& options);

    static std::size_t cellCount(std::size_t columns, std::size_t rows) {
        constexpr std::size_t longest = 4096; // past it the call is refused, and needs no room
        return columns <= longest && rows <= longest ? columns * rows : 0;
    }

    std::size_t tileCount() const {
        return static_cast<std::size_t>(info().columns) * static_cast<std::size_t>(info().rows);
    }

    template <class Function, class... Arguments>
    Status call(Function function, Arguments... arguments) const {
        const mf_status code = function(handle(), arguments...);
        return {code, code == MF_OK ? "" : mf_last_error(handle())};
    }

    template <class Value, class Function, class... Arguments>
    Result<Value> ask(Function function, Arguments... arguments) const {
        Value value{};
        return {call(function, arguments..., &value), value};
    }

    template <class Function, class... Arguments>
    Result<std::string> askText(Function function, Arguments... arguments) const {
        const Result<const char*> text = ask<const char*>(function, arguments...);
        return {{text.code, text.error}, text ? *text : ""};
    }

    template <class Item, class Function, class... Arguments>
    Result<std::vector<Item>> fill(std::size_t size, Function function, Arguments... arguments) const {
        std::vector<Item> items(size);
        const Status status = call(function, arguments..., items.data());
        items.resize(status ? size : 0);
        return {status, std::move(items)};
    }

    template <class Item, class Function, class... Arguments>
    Result<std::vector<Item>> read(std::size_t most, Function function, Arguments... arguments) const {
        std::vector<Item> items(most);
        const Result<std::size_t> count = ask<std::size_t>(function, arguments..., items.data(), most);
        items.resize(*count);
        return {{count.code, count.error}, std::move(items)};
    }

    std::unique_ptr<mf_sim, void (*)(mf_sim*)> sim_{nullptr, mf_destroy};
};

inline Result<Simulation> Simulation::create(decltype(mf_create) make, const std::string& source,
                                             const Options& options) {
    std::vector<const char*> settings;
    settings.reserve(options.settings.size());
    for (const std::string& setting : options.settings)
        settings.push_back(setting.c_str());
    const mf_options plain{options.engine, options.threads, settings.data(), settings.size()};
    mf_sim* sim = nullptr;
    mf_error error{};
    Result<Simulation> result;
    result.code = make(source.c_str(), &plain, &sim, &error);
    result->sim_.reset(sim);
    result.error = error.message;
    return result;
}

inline Result<Simulation> Simulation::open(const std::string& scene, const Options& options) {
    return create(mf_create, scene, options);
}

inline Result<Simulation> Simulation::fromText(const std::string& toml, const Options& options) {
    return create(mf_create_from_text, toml, options);
}

} // namespace mf
