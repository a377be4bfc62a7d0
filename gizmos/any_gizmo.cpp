#include "gizmos/any_gizmo.hpp"
#include <fmt/format.h>

namespace manafield {

Gizmo& AnyGizmo::operator*() {
    // Counting through a copy orders this thread after another that has just let go, as use_count() alone does
    // not.
    if (std::shared_ptr(gizmo_).use_count() > 2)
        gizmo_ = kind_->make.copy(gizmo_.get());
    return *gizmo_;
}

void AnyGizmo::set(std::string_view key, double value) {
    const Parameter<Gizmo>& parameter = kind_->parameterOrLiveValue(key);
    parameter.write(**this, parameter.accept(value));
}

std::string AnyGizmo::label() const {
    return gizmo_->name.empty() ? fmt::format("{} {}", kind_->name, gizmo_->id) : gizmo_->name;
}

std::string AnyGizmo::caption() const {
    const std::string& polarity = gizmo_->polarity;
    std::string own = gizmo_->caption();
    if (polarity == polarity_words::all ||
        (kind_->polar() && (polarity == "positive" || polarity == "negative")))
        return own;
    return own.empty() ? polarity : own + ' ' + polarity;
}

void AnyGizmo::forget() {
    Gizmo& gizmo = **this;
    gizmo.moveTo(gizmo.home);
    const AnyGizmo fresh(*kind_);
    for (const Parameter<Gizmo>& value : kind_->live)
        value.write(gizmo, value.read(*fresh));
    gizmo.layOut();
}

} // namespace manafield
