#include "core/workers.hpp"

#include <pthreadpool.h>
#include <sched.h>

#include <stdexcept>

namespace manafield {

unsigned availableCores() {
    // Unlike std::thread::hardware_concurrency, this respects taskset and a container's CPU set.
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

Workers::Workers(unsigned threads)
    : threads_(threads == 0 ? availableCores() : threads),
      pool_(pthreadpool_create(threads_), pthreadpool_destroy) {
    if (!pool_)
        throw std::runtime_error("could not start the worker threads");
    rest();
}

void Workers::run(std::size_t count, void (*task)(void*, std::size_t), void* context) const {
    pthreadpool_parallelize_1d(pool_.get(), task, context, count, PTHREADPOOL_FLAG_DISABLE_DENORMALS);
}

void Workers::rest() const {
    pthreadpool_parallelize_1d(
        pool_.get(), [](void*, std::size_t) {}, nullptr, threads_, PTHREADPOOL_FLAG_YIELD_WORKERS);
}

} // namespace manafield
