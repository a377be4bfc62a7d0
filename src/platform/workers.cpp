#include "platform/workers.hpp"

#include "platform/forks.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

// ThreadSanitizer cannot see oneTBB's synchronisation, and would take every task for a race.
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define MANAFIELD_PLAIN_THREADS
#include <future>
#endif
#endif

namespace manafield {

namespace {

/// The law's far tail makes denormal floats, which many x86 processors take a hundred times longer over. The
/// rounding and traps are set too, because a host that uses oneTBB shares its threads with us.
class FlushDenormals {
#ifdef __SSE2__
public:
    FlushDenormals() {
        _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    }
    ~FlushDenormals() {
        _mm_setcsr(before_);
    }

private:
    unsigned before_ = _mm_getcsr();
#endif
};

} // namespace

struct Workers::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

unsigned availableCores() {
    return static_cast<unsigned>(tbb::info::default_concurrency());
}

Workers::Workers(unsigned threads)
    : threads_(forkDepth() > 0 ? 1
               : threads == 0  ? availableCores()
                               : threads),
      arena_(std::make_unique<Arena>(static_cast<int>(std::min(threads_, availableCores())))) {}

Workers::~Workers() {
    if (forkDepth() > 0) // oneTBB's locks may be held by threads that are gone
        std::ignore = arena_.release();
}

void Workers::run(std::size_t count, void (*task)(void*, std::size_t), void* context) const {
    const auto runRange = [&](const tbb::blocked_range<std::size_t>& range) {
        [[maybe_unused]] const FlushDenormals flushing;
        for (std::size_t index = range.begin(); index < range.end(); ++index)
            task(context, index);
    };
#ifdef MANAFIELD_PLAIN_THREADS
    const std::size_t parts = std::min<std::size_t>(threads_, count);
    std::vector<std::future<void>> running;
    for (std::size_t part = 0; part < parts; ++part)
        running.push_back(std::async(parts > 1 ? std::launch::async : std::launch::deferred, runRange,
                                     tbb::blocked_range(part * count / parts, (part + 1) * count / parts)));
    for (std::future<void>& each : running)
        each.get();
#else
    const tbb::blocked_range<std::size_t> all(0, count);
    if (count <= 1 || threads_ == 1 || forkDepth() > 0)
        runRange(all);
    else
        arena_->execute([&] { tbb::parallel_for(all, runRange); });
#endif
}

} // namespace manafield
