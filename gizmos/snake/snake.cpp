#include "gizmos/snake/snake.hpp"

#include <utility>

namespace manafield {

namespace {

/// A shot flies this many times as fast as its snake, and draws on this many times the radius of its bite.
constexpr double shotFactor = 4;
/// So that one step stays short, whatever the pace.
constexpr std::size_t mostTicks = 64;

std::size_t ticksDue(double& stride, double pace, double timestep) {
    const std::size_t due = accrue(stride, pace, timestep);
    stride = std::min(stride - static_cast<double>(due), 1.0);
    return std::min(due, mostTicks);
}

} // namespace

std::vector<Tile> Snake::straightBody() const {
    std::vector<Tile> body(length);
    for (std::size_t i = 0; i < length; ++i)
        body[i] = -static_cast<int>(i) * stepOf(heading);
    return body;
}

void Snake::layOut() {
    if (!alive || (started && !tiles.empty()))
        return;
    tiles = straightBody();
    segments = length;
    facing = nextTurn = laterTurn = heading;
}

void Snake::steer(int input) {
    if (!alive)
        return;
    started = true;
    if (static_cast<SnakeInput>(input) == SnakeInput::fire) {
        firing = true;
        return;
    }
    // Two turns can wait, so that a quick U-turn takes two ticks and is not lost.
    const auto wanted = static_cast<Direction>(input);
    const auto sideways = [&](Direction from) { return wanted != from && wanted != turned(from, 2); };
    if (nextTurn == facing && sideways(facing))
        nextTurn = laterTurn = wanted;
    else if (nextTurn != facing && sideways(nextTurn))
        laterTurn = wanted;
}

Asks Snake::ask(const Rules& rules) {
    due_ = 0;
    paying_ = false;
    if (!alive || (player && !started))
        return {};
    started = true;
    due_ = ticksDue(stride, pace, rules.timestep);
    paying_ = std::exchange(firing, false) && charges() > 0 && shotLeft == 0;
    Asks asks{.take = paying_ ? Taker{{position(), shotFactor * radius}, shotCost}
                              : Taker{{position(), radius}, mostParticles}};
    if (due_ > 0 && !player)
        asks.seek = Seeker{position()};
    return asks;
}

void Snake::react(const Answers& answers, Surroundings& surroundings) {
    if (paying_ && alive)
        launch(answers.taken.total(), surroundings);
    else
        digest(answers.taken);
    if (!alive) {
        pourMana(surroundings); // what it took in the step in which another killed it
        return comeBack(surroundings);
    }
    fly(surroundings);
    for (std::size_t tick = 0; tick < due_ && alive; ++tick)
        advance(answers.nearest, surroundings);
}

void Snake::follow(const ByPolarity<Polarity>& successors) {
    const ByPolarity<std::uint64_t> before = std::exchange(held, {});
    for (const Polarity old : firstPolarities())
        if (successors[old] != Polarity::none)
            held[successors[old]] += before[old];
}

void Snake::digest(const Census& eaten) {
    for (const Polarity each : firstPolarities())
        held[each] += eaten[each];
    undigested += eaten.total();
    const std::uint64_t grown = undigested / appetite;
    undigested %= appetite;
    growth += grown;
    score += grown;
}

void Snake::advance(std::optional<Point> mana, Surroundings& surroundings) {
    const bool steered = player || nextTurn != facing;
    facing = steered ? std::exchange(nextTurn, laterTurn)
                     : nextTurn = laterTurn = chooseWay(*this, mana, surroundings);
    const TileGrid& grid = surroundings.tileMap().grid();
    const Tile head = grid.tileOf(position());
    const Tile ahead = grid.wrap(head + stepOf(facing));
    const bool growing = growth > 0 && tiles.size() < longest;
    const Occupant met = surroundings.tileMap().at(head + stepOf(facing));
    const bool ontoOwnTail =
        !growing && !met.wall && met.gizmo == this && ahead == grid.wrap(head + tiles.back());
    if (met.solid() && !ontoOwnTail)
        return hit(surroundings);

    eat(ahead, surroundings);
    std::vector<Tile> body{Tile(0)};
    for (const Tile tile : std::span(tiles).first(tiles.size() - (growing ? 0 : 1)))
        body.push_back(tile - stepOf(facing));
    growth -= growing ? 1 : 0;
    segments = body.size();
    surroundings.tileMap().place(*this, ahead, std::move(body));
    firing = firing || (!player && charges() > 0 && wantsToShoot(*this, surroundings));
}

void Snake::eat(Tile tile, Surroundings& surroundings) {
    if (Food* food = Food::in(surroundings.tileMap().at(tile))) {
        growth += food->value;
        score += 10 * food->value;
        shotsUsed -= std::min(shotsUsed, food->venom);
        food->hit(surroundings);
    }
}

void Snake::launch(std::size_t mana, Surroundings& surroundings) {
    ++shotsUsed;
    shotLeft = (shotRange * mana + shotCost - 1) / shotCost;
    const Tile head = surroundings.tileMap().grid().tileOf(position());
    shotColumn = head.x;
    shotRow = head.y;
    shotHeading = nextTurn;
    shotStride = 1; // so that it leaves the head before the head moves
    surroundings.announce(*this, shotLeft > 0 ? "shot" : "fizzle", position(), mana);
}

void Snake::fly(Surroundings& surroundings) {
    if (shotLeft == 0)
        return;
    const TileGrid& grid = surroundings.tileMap().grid();
    constexpr double slowest = 8;
    for (std::size_t ticks =
             ticksDue(shotStride, shotFactor * std::max(pace, slowest), surroundings.timestep());
         ticks > 0 && shotLeft > 0; --ticks) {
        const Tile next = Tile(shotColumn, shotRow) + stepOf(shotHeading);
        const Tile tile = grid.beyond(next) ? Tile(shotColumn, shotRow) : grid.wrap(next);
        shotColumn = tile.x;
        shotRow = tile.y;
        const Occupant met = surroundings.tileMap().at(next);
        if (met.solid() && (met.wall || met.gizmo != this)) {
            shotLeft = 0;
            surroundings.announce(*this, "shot_hit", grid.centreOf(tile));
            score += met.wall ? 0 : 50;
            met.wall ? surroundings.tileMap().knockDown(tile) : met.gizmo->hit(surroundings);
        } else {
            eat(tile, surroundings);
            if (--shotLeft == 0)
                surroundings.announce(*this, "fizzle", grid.centreOf(tile));
        }
    }
}

void Snake::hit(Surroundings& surroundings) {
    const TileGrid& grid = surroundings.tileMap().grid();
    const Tile head = grid.tileOf(position());
    for (std::size_t i = 0; i < tiles.size(); i += 1 + tiles.size() / 40)
        surroundings.announce(*this, "snake_death", grid.centreOf(head + tiles[i]), i == 0 ? heldInAll() : 0);
    pourMana(surroundings);
    surroundings.tileMap().place(*this, head, {});
    alive = false;
    shotLeft = 0;
    wait = respawn;
}

void Snake::pourMana(Surroundings& surroundings) {
    const TileGrid& grid = surroundings.tileMap().grid();
    const std::uint64_t total = std::min<std::uint64_t>(heldInAll(), mostParticles);
    // A body may lie in a wall or past an edge, where it was placed or has been painted over. Only the part
    // before that counts.
    const auto lying = static_cast<std::size_t>(
        std::find_if(
            tiles.begin(), tiles.end(),
            [&](Tile offset) { return surroundings.tileMap().wallAt(grid.tileOf(position()) + offset); }) -
        tiles.begin());
    Polarity pouring = Polarity::first;
    for (std::uint64_t i = 0; i < total; ++i, --held[pouring]) {
        while (held[pouring] == 0)
            pouring = static_cast<Polarity>(indexOf(pouring) + 1);
        const Tile tile = grid.tileOf(position()) + (lying == 0 ? Tile(0) : tiles[i * lying / total]);
        surroundings.spawn(grid.centreOf(tile),
                           0.98 * (surroundings.randomForSpawn().inUnitSquare() - 0.5) * grid.size(),
                           std::min(pouring, surroundings.polarities().all().back()));
    }
    held = {};
    undigested = growth = 0;
}

void Snake::comeBack(Surroundings& surroundings) {
    wait = std::max(wait - surroundings.timestep(), 0.0);
    const Tile step = stepOf(heading);
    if (respawn == 0 || wait > 1e-9 ||
        !surroundings.tileMap().placeAnywhere(*this, surroundings.randomFor(*this), straightBody(),
                                              std::array{step, 2 * step, 3 * step}))
        return;
    alive = true;
    started = firing = false;
    score = shotsUsed = 0;
    layOut();
}

const Snake* playersSnake(std::span<const AnyGizmo> gizmos) {
    for (const AnyGizmo& gizmo : gizmos)
        if (const auto* snake = dynamic_cast<const Snake*>(&*gizmo); snake && snake->player)
            return snake;
    return nullptr;
}

} // namespace manafield
