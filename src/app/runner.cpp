#include "app/runner.hpp"

#include "gl/error.hpp"

namespace manafield::app {

Runner::Runner(const Window& window, const std::function<std::unique_ptr<Studio>(Mailbox&)>& makeStudio,
               bool paused)
    : window_(window), paused_(paused) {
    std::promise<void> started;
    std::future<void> start = started.get_future();
    thread_ = std::thread([&, started = std::move(started)]() mutable {
        window.useSimulationContext();
        std::unique_ptr<Studio> studio;
        try {
            studio = makeStudio(mailbox_);
            outlook_ = studio->outlook;
            publish(*studio);
            started.set_value();
        } catch (...) {
            studio.reset();
            started.set_exception(std::current_exception());
        }
        if (studio)
            work(*std::exchange(studio, {}));
        Window::releaseContext();
    });
    try {
        start.get();
    } catch (...) {
        thread_.join();
        throw;
    }
}

void Runner::stop() {
    if (!thread_.joinable())
        return;
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
    mailbox_.awaitBackground();
}

std::uint64_t Runner::enqueue(Job job) {
    jobs_.push_back(std::move(job));
    wake_.notify_one();
    return ++jobsPosted_;
}

void Runner::post(Job job) {
    const std::lock_guard lock(mutex_);
    enqueue(std::move(job));
}

void Runner::post(const Command& command, const Gesture& gesture) {
    const std::lock_guard lock(mutex_);
    const std::uint64_t number = enqueue([=](Studio& studio) { studio.apply(command, gesture); });
    if (const auto* edit = std::get_if<Edit>(&command))
        pendingEdits_.emplace_back(number, *edit);
    else if (std::holds_alternative<Restart>(command) || std::holds_alternative<ChangeGrain>(command))
        holdingJob_ = number; // they change the gizmos
}

void Runner::postLatest(Job job) {
    const std::lock_guard lock(mutex_);
    if (!jobs_.empty() && replaceableJob_ == jobsPosted_)
        jobs_.back() = std::move(job);
    else
        replaceableJob_ = enqueue(std::move(job));
}

void Runner::postAndHoldInput(Job job) {
    const std::lock_guard lock(mutex_);
    holdingJob_ = enqueue(std::move(job));
}

void Runner::setOutlook(const Outlook& outlook) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(outlook_, outlook).display != outlook.display)
        enqueue([](Studio&) {}); // for a new frame
}

void Runner::allow(double seconds, double speed) {
    const std::lock_guard lock(mutex_);
    owed_ = paused_ ? 0 : std::min(owed_ + seconds * speed, 0.1 * speed + timestep_);
    wake_.notify_one();
}

void Runner::stepOnce() {
    setPaused(true);
    post([this](Studio& studio) {
        if (const Timeline& timeline = studio.history().timeline(); timeline.rewound())
            studio.seek(timeline.extent().now + 1);
        else
            step(studio);
    });
}

bool Runner::faulted() const {
    const std::lock_guard lock(mutex_);
    return withoutContext_;
}

void Runner::renewContext(const std::string& fault, const std::function<void()>& renew) {
    std::unique_lock lock(mutex_);
    fault_ = fault;
    wake_.notify_one();
    wake_.wait(lock, [&] { return withoutContext_; });
    lock.unlock();
    renew();
    lock.lock();
    fault_.reset();
    withoutContext_ = false;
    wake_.notify_one();
}

Runner::News Runner::news() const {
    const std::lock_guard lock(mutex_);
    News news{frame_, {}, holdingJob_ > jobsShown_};
    for (const auto& [job, edit] : pendingEdits_)
        news.edits.push_back(edit);
    return news;
}

void Runner::work(Studio& studio) {
    const Job show = [this](Studio& shown) { publish(shown); };
    Stopwatch sincePublished;
    bool slow = false;
    for (std::unique_lock lock(mutex_); !stopping_ || !jobs_.empty();) {
        const bool busy = wake_.wait_for(lock, std::chrono::milliseconds(200),
                                         [&] { return stopping_ || fault_ || !jobs_.empty() || stepIsDue(); });
        const std::optional<std::string> fault = std::exchange(fault_, {});
        const std::vector<Job> jobs = std::exchange(jobs_, {});
        const bool stepping = stepIsDue() && !stopping_;
        owed_ -= stepping ? timestep_ : 0;
        const bool caughtUp = !stepIsDue();
        studio.outlook = outlook_;
        lock.unlock();

        if (fault)
            recover(studio, *fault);
        for (const Job& job : jobs)
            attempt(studio, job);
        jobsDone_ += jobs.size();
        if (!jobs.empty() && stepping && slow)
            attempt(studio, show); // an edit shows without waiting for a slow step
        if (const Stopwatch stopwatch; stepping) {
            attempt(studio, [this](Studio& stepped) { step(stepped); });
            slow = stopwatch.seconds() > 0.05;
        }
        if (busy && (caughtUp || paused_ || sincePublished.seconds() > 1.0 / 120)) {
            attempt(studio, show);
            sincePublished.lap();
        }
        attempt(studio, &Studio::keepHouse);
        lock.lock();
    }
    attempt(studio, &Studio::close);
    totals_ = studio.totals();
}

void Runner::attempt(Studio& studio, const Job& job) {
    for (int tries = 0; tries < 2; ++tries) // a job that asks for the GPU may meet the fault again
        try {
            return job(studio);
        } catch (const gl::Fault& fault) {
            recover(studio, fault.what());
        } catch (const std::exception& error) {
            return mailbox_.complain(error.what());
        }
}

void Runner::recover(Studio& studio, std::string_view fault) {
    try {
        studio.recover(fault);
        publish(studio); // a frame that holds nothing of the old context
    } catch (const std::exception& error) {
        mailbox_.complain(error.what());
    }
    Window::releaseContext();
    std::unique_lock lock(mutex_);
    withoutContext_ = true;
    wake_.notify_one();
    wake_.wait(lock, [&] { return !withoutContext_ || stopping_; });
    window_.useSimulationContext();
}

void Runner::step(Studio& studio) {
    try {
        studio.step();
    } catch (const gl::Fault&) {
        throw;
    } catch (...) {
        paused_ = true; // or it would fail again every frame
        throw;
    }
}

void Runner::publish(Studio& studio) {
    std::shared_ptr<const Frame> frame;
    try {
        frame = std::make_shared<const Frame>(studio.frame());
    } catch (...) {
        const std::lock_guard lock(mutex_);
        jobsShown_ = jobsDone_; // or input would be held for ever
        throw;
    }
    const std::lock_guard lock(mutex_);
    timestep_ = frame->sight.state.scene.rules.timestep;
    frame_.swap(frame);
    jobsShown_ = jobsDone_;
    std::erase_if(pendingEdits_, [&](const auto& pending) { return pending.first <= jobsDone_; });
}

} // namespace manafield::app
