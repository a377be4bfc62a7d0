#pragma once

#include "core/engine.hpp"

namespace manafield {

std::unique_ptr<Engine> makeReferenceEngine();

} // namespace manafield
