#pragma once

#include "gizmos/gizmo.hpp"
#include <utility>

namespace manafield {

/// A gizmo of any kind, as a value. Copies share one object until one of them is changed, so a reference that
/// was got for writing must not be kept across a copy.
class AnyGizmo {
public:
    explicit AnyGizmo(const GizmoKind& kind) : kind_(&kind), gizmo_(kind.make.copy(nullptr)) {}

    const GizmoKind& kind() const { return *kind_; }
    const Gizmo& operator*() const { return *gizmo_; }
    const Gizmo* operator->() const { return gizmo_.get(); }
    Gizmo& operator*();
    Gizmo* operator->() { return &**this; }
    /// For ask() and react(). It stays shared only if a step has nothing in it to change.
    Gizmo& forStep() {
        const bool constant = kind_->live.empty() && !kind_->make.reacts && !std::as_const(*this).onTiles();
        return constant ? *gizmo_ : **this;
    }

    /// Null unless it lies on tiles.
    const TileGizmo* onTiles() const { return dynamic_cast<const TileGizmo*>(gizmo_.get()); }
    TileGizmo* onTiles() { return std::as_const(*this).onTiles() ? static_cast<TileGizmo*>(&**this) : nullptr; }
    std::span<const Tile> tiles() const { return onTiles() ? onTiles()->tiles : std::span<const Tile>(); }

    /// A numeric parameter or live value by its key. Both throw an InputError for an unknown key, and set() for
    /// a bad value.
    double get(std::string_view key) const { return kind_->parameterOrLiveValue(key).get(*gizmo_); }
    void set(std::string_view key, double value);
    /// Its name, or else such as "probe 3".
    std::string label() const;
    /// Its own caption, after its polarity unless its icon shows that.
    std::string caption() const;

    /// Puts its position and live values back as they were when it was placed.
    void forget();

private:
    const GizmoKind* kind_;
    std::shared_ptr<Gizmo> gizmo_;
};

} // namespace manafield
