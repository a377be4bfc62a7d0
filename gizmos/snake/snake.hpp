// The snake's rules are in snake.cpp, how it steers itself in pilot.cpp, and its looks and parameters in
// snake_kind.cpp.
#pragma once

#include "gizmos/snake/food.hpp"

namespace manafield {

/// What a player can tell a snake, through steer(). The first four follow Direction.
enum class SnakeInput : std::uint8_t { right, down, left, up, fire };

/// Its tiles run from the head to the tail. snake_kind.cpp describes each member.
struct Snake final : TileGizmo {
    static constexpr std::size_t longest = 5000;

    bool player = false;
    Direction heading = Direction::right;
    std::size_t length = 4;
    double pace = 8;
    double radius = 15;
    std::size_t appetite = 10;
    std::size_t venom = 3;
    std::size_t shotCost = 20;
    std::size_t shotRange = 20;
    double respawn = 0;

    bool alive = true;
    bool started = false;
    std::uint64_t score = 0;
    std::size_t segments = 0;
    std::size_t shotsUsed = 0;
    ByPolarity<std::uint64_t> held;
    std::uint64_t growth = 0;
    std::uint64_t undigested = 0;
    Direction facing = Direction::right;
    Direction nextTurn = Direction::right;
    Direction laterTurn = Direction::right;
    double stride = 0;
    double wait = 0;
    bool firing = false;
    /// The shot in flight: its tile, its way, and the tiles that it has left.
    int shotColumn = 0;
    int shotRow = 0;
    Direction shotHeading = Direction::right;
    std::size_t shotLeft = 0;
    double shotStride = 0;

    void layOut() override;
    Asks ask(const Rules& rules) override;
    void react(const Answers& answers, Surroundings& surroundings) override;
    void hit(Surroundings& surroundings) override;
    bool solid() const override { return true; }
    void steer(int input) override;
    void follow(const ByPolarity<Polarity>& successors) override;
    void draw(Sketch& sketch) const override;

    std::size_t charges() const { return venom - std::min(shotsUsed, venom); }

private:
    std::vector<Tile> straightBody() const;
    std::uint64_t heldInAll() const {
        return std::accumulate(held.items.begin(), held.items.end(), std::uint64_t{0});
    }
    void digest(const Census& eaten);
    void advance(std::optional<Point> mana, Surroundings& surroundings);
    /// Eats what is on the tile, if it can be eaten.
    void eat(Tile tile, Surroundings& surroundings);
    void launch(std::size_t mana, Surroundings& surroundings);
    void fly(Surroundings& surroundings);
    void pourMana(Surroundings& surroundings);
    void comeBack(Surroundings& surroundings);

    /// The ticks that are due in this step.
    std::size_t due_ = 0;
    bool paying_ = false;
};

/// The first snake that a player steers, or null.
const Snake* playersSnake(std::span<const AnyGizmo> gizmos);

/// Of straight on, left and right: a way with room to live, and among those the way to food, or else to mana.
Direction chooseWay(const Snake& snake, std::optional<Point> mana, Surroundings& surroundings);
/// Whether a shot now would be well spent.
bool wantsToShoot(const Snake& snake, Surroundings& surroundings);

} // namespace manafield
