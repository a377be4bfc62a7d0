#include "platform/forks.hpp"

#include <pthread.h>

namespace manafield {

unsigned forkDepth() {
    static unsigned depth = 0; // written only in a child, while it has one thread
    [[maybe_unused]] static const int watching = pthread_atfork(nullptr, nullptr, [] { ++depth; });
    return depth;
}

} // namespace manafield
