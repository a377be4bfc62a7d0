#include "sim/births.hpp"
#include "core/errors.hpp"

#include <glm/geometric.hpp>

#include <bit>

namespace manafield {

namespace {

/// A set of points, by open addressing: a node-based set would take seconds over millions.
class PointSet {
public:
    explicit PointSet(std::size_t most) : keys_(std::bit_ceil(most + most / 2 + 1)) {}

    /// False if the point was there already.
    bool insert(Place place) {
        const auto key = std::bit_cast<std::uint64_t>(place | 1U); // without the flags, and never 0
        for (std::size_t probe = scramble(key);; ++probe) {
            std::uint64_t& held = keys_[probe & (keys_.size() - 1)];
            if (held == 0 || held == key)
                return std::exchange(held, key) == 0;
        }
    }

private:
    std::vector<std::uint64_t> keys_;
};

} // namespace

void Births::reserve(std::size_t more) {
    requireRoom(state_.census.total() + size() + more);
    particles_.reserve(size() + more);
}

void Births::add(Place place, Polarity polarity, glm::vec2 velocity) {
    particles_.push_back({place, velocity, state_.nextParticleId + size(), polarity});
    ++causes_.back().second[polarity];
}

std::span<const Polarity> Births::polaritiesOf(const Fill& fill) const {
    const PolarityTable& table = state_.scene.rules.polarities;
    return fill.polarity == polarity_words::mixed ? table.all()
                                                  : table.all().subspan(indexOf(table.named(fill.polarity)), 1);
}

void Births::addRows(const Fill& fill) {
    const ParticleTable& table = *fill.table;
    const std::size_t first = size();
    if ((table.census.present() & ~state_.scene.rules.polarities.set()) != 0)
        throw InputError(fill.path() + " has polarities that the scene no longer has. Choose the file again");
    const std::span<const Polarity> turns = polaritiesOf(fill);
    ByPolarity<std::size_t> rowsByPolarity;
    for (std::size_t row = 0; row < table.points.size(); ++row) {
        const std::size_t before =
            rowsByPolarity[table.polarities.empty() ? Polarity::first : table.polarities[row]]++;
        for (std::size_t copy = fill.fromRows(before); copy < fill.fromRows(before + 1); ++copy)
            add(world().placeOf(table.points[row] * Point(fill.scaleX, fill.scaleY)),
                table.polarities.empty() ? turns[(size() - first) % turns.size()] : table.polarities[row],
                table.velocities.empty() ? glm::vec2(0) : table.velocities[row]);
    }
}

void Births::scatter(const TerrainKind& kind, Polarity polarity, std::size_t count) {
    const Terrain& terrain = state_.scene.terrain;
    const TerrainId id = terrain.idOf(kind);
    const std::size_t tiles = terrain.countOf(id);
    if (tiles == 0)
        return;
    const TileGrid grid(world());
    const KeyedRandom draws = random().keyed(state_.step).keyed(id).keyed(indexOf(polarity));
    for (std::size_t i = 0; i < count; ++i) {
        const Tile tile = grid.tileAt(terrain.tileOf(id, draws.keyed(i).bits() % tiles));
        const Place place = world().placeOf((Point(tile) + draws.keyed(i).inUnitSquare()) * grid.size());
        if (!state_.scene.walls.blocks(grid, grid.tileOf(place)))
            add(place, polarity);
    }
}

void Births::addRecovered() {
    const Scene& scene = state_.scene;
    const KeyedRandom rounding = KeyedRandom(scene.seed + 5).keyed(state_.step);
    for (const TerrainKind& kind : scene.terrain.kinds())
        for (const Polarity polarity : scene.rules.polarities.all()) {
            const double mean = scene.terrain.particlesOn(TileGrid(world()), kind, polarity) *
                                kind.turnover(scene.rules.timestep);
            const auto room =
                static_cast<double>(mostParticles - std::min(state_.census.total() + size(), mostParticles));
            const double due =
                mean + rounding.keyed(scene.terrain.idOf(kind)).keyed(indexOf(polarity)).fraction();
            scatter(kind, polarity, static_cast<std::size_t>(std::min(due, room)));
        }
}

void Births::add(const Fill& fill, const std::optional<Eye>& eye) {
    reserve(state_.scene.sizeOf(fill));
    if (const Terrain& terrain = state_.scene.terrain; fill.shape == Shape::terrain) {
        for (const TerrainKind& kind : terrain.kinds())
            for (const Polarity polarity : firstPolarities())
                scatter(kind, polarity,
                        static_cast<std::size_t>(
                            std::round(terrain.particlesOn(TileGrid(world()), kind, polarity))));
        return;
    }
    if (fill.shape == Shape::table)
        return addRows(fill);
    requireDensity(fill);
    const Fill resolved = fill.resolvedIn(world());
    const std::span<const Polarity> turns = polaritiesOf(fill);
    const TileGrid grid(world());
    const Walls& walls = state_.scene.walls;
    const auto suits = [&](Point point) {
        const Place place = world().placeOf(point);
        return world().holds(point) && !walls.blocks(grid, grid.tileOf(place)) && (!eye || eye->sees(place));
    };
    // A random fill goes round the walls, unless it turns out to lie almost wholly in them.
    std::uint64_t triesLeft =
        fill.random() && (!walls.empty() || !world().wraps) ? 2000 + 200 * fill.size() : 0;
    for (std::size_t i = 0; i < fill.size(); ++i) {
        Point point = pointIn(resolved, i, world(), random());
        for (std::uint64_t tries = 0; triesLeft > 0 && !suits(point); --triesLeft)
            point = pointIn(resolved, i, world(), random().keyed(++tries << 8U));
        const Point centre(resolved.x.value(), resolved.y.value());
        if (eye && walls.blocks(grid, grid.tileOf(world().wrap(centre))))
            return;
        add(eye && !suits(point) ? eye->seenPlace(world(), point - centre, random()) : world().placeOf(point),
            turns[turnIn(fill, i, world()) % turns.size()]);
    }
}

void Births::separate(std::span<const Place> occupied) {
    PointSet taken(occupied.size() + size());
    for (const Place place : occupied)
        taken.insert(place);
    std::vector<Particle*> clashing;
    for (Particle& particle : particles_)
        if (!taken.insert(particle.place))
            clashing.push_back(&particle);

    // Whole steps toward zero, so that rounding never lengthens a nudge.
    const Point placeStep = 2.0 * world().unit();
    for (Particle* particle : clashing) {
        const Place origin = particle->place;
        double reach = 0.99 * longestNudge;
        for (std::uint64_t attempt = 0; attempt == 0 || !taken.insert(particle->place); ++attempt) {
            reach *= attempt < 4 ? 1 : 1.5; // the places within a nudge run out, soonest in a huge world
            const Point nudge = randomFor(particle->id).keyed(~attempt).inRing(0, reach);
            const Place moved = origin + Place(2 * glm::ivec2(nudge / placeStep));
            if (world().wraps || glm::distance(world().pointOf(moved), world().pointOf(origin)) <
                                     2 * reach) // else it crossed an edge
                particle->place = moved;
        }
    }
}

void Births::commit() {
    state_.nextParticleId += size();
    for (const auto& [cause, born] : causes_)
        state_.noteCreated(cause, born);
}

std::vector<std::size_t> shareRoom(std::span<const std::size_t> wanted, std::size_t room, KeyedRandom random) {
    std::vector<std::size_t> granted(wanted.size());
    std::vector<std::size_t> hungry;
    for (std::size_t i = 0; i < wanted.size(); ++i)
        if (wanted[i] > 0)
            hungry.push_back(i);
    while (!hungry.empty() && room >= hungry.size()) {
        const std::size_t share = room / hungry.size();
        for (const std::size_t i : hungry) {
            const std::size_t more = std::min(share, wanted[i] - granted[i]);
            granted[i] += more;
            room -= more;
        }
        std::erase_if(hungry, [&](std::size_t i) { return granted[i] == wanted[i]; });
    }
    for (std::size_t i = 0; i < room && !hungry.empty(); ++i)
        ++granted[hungry[(random.bits() % hungry.size() + i) % hungry.size()]];
    return granted;
}

} // namespace manafield
