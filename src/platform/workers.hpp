#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace manafield {

/// The cores that this process may run on.
unsigned availableCores();

/// Runs tasks on several threads, and never waits for one that another program has pushed off its core. What a
/// task computes must not depend on which thread runs it. Denormal floats are flushed to zero inside a task.
class Workers {
public:
    /// 0 means one per available core. A forked child has only the calling thread.
    explicit Workers(unsigned threads);
    ~Workers();

    unsigned threads() const { return threads_; }

    /// Calls task(index) for each index below `count`. A single task runs on the calling thread.
    template <class Task>
    void forEach(std::size_t count, Task task) const {
        run(
            count, [](void* context, std::size_t index) { (*static_cast<Task*>(context))(index); }, &task);
    }

    /// Calls task(begin, end) over [0, count), `chunk` at a time.
    template <class Task>
    void forChunks(std::size_t count, std::size_t chunk, Task task) const {
        forEach((count + chunk - 1) / chunk,
                [&](std::size_t index) { task(index * chunk, std::min(count, (index + 1) * chunk)); });
    }

private:
    struct Arena;

    void run(std::size_t count, void (*task)(void*, std::size_t), void* context) const;

    unsigned threads_;
    std::unique_ptr<Arena> arena_;
};

} // namespace manafield
