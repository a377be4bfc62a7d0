#pragma once

namespace manafield {

/// The forks between this process and the one that first asked. Threads and GL contexts do not survive one.
unsigned forkDepth();

} // namespace manafield
