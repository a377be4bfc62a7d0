#include "core/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

namespace manafield {

namespace {

/// The law's far tail makes denormal floats, which many x86 processors take a hundred times longer over.
class FlushDenormals {
#ifdef __SSE2__
public:
    FlushDenormals() {
        _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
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
    : threads_(threads == 0 ? availableCores() : threads),
      arena_(std::make_unique<Arena>(static_cast<int>(std::min(threads_, availableCores())))) {}

Workers::~Workers() = default;

void Workers::run(std::size_t count, void (*task)(void*, std::size_t), void* context) const {
    const auto runRange = [&](const tbb::blocked_range<std::size_t>& range) {
        [[maybe_unused]] const FlushDenormals flushing;
        for (std::size_t index = range.begin(); index < range.end(); ++index)
            task(context, index);
    };
    const tbb::blocked_range<std::size_t> all(0, count);
    if (count <= 1 || threads_ == 1)
        runRange(all);
    else
        arena_->execute([&] { tbb::parallel_for(all, runRange); });
}

} // namespace manafield
