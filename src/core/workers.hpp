#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

struct pthreadpool;

namespace manafield {

/// The cores that this process may run on.
unsigned availableCores();

/// A pool of threads. Tasks must not throw, and what they compute must not depend on which thread runs them.
/// Denormal floats are flushed to zero inside a task.
class Workers {
public:
    /// 0 means one per available core.
    explicit Workers(unsigned threads);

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

    /// Between calls the threads spin, to start quickly. This puts them to sleep until the next call.
    void rest() const;

private:
    void run(std::size_t count, void (*task)(void*, std::size_t), void* context) const;

    unsigned threads_;
    std::unique_ptr<pthreadpool, void (*)(pthreadpool*)> pool_;
};

} // namespace manafield
