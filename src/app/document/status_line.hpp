#pragma once

#include "app/thread/messages.hpp"
#include "platform/terminal.hpp"

namespace manafield::app {

/// The notice that shows for a while at the foot of the window.
class StatusLine {
public:
    void say(std::string text) { show({std::move(text)}); }
    void complain(std::string text) { show({std::move(text), true}); }

    /// A new error also goes to standard error, where it outlasts the window.
    void show(Notice notice) {
        if (notice.error && notice.text != this->notice().text)
            printMessage(notice.text);
        notice_ = std::move(notice);
        greeting_ = false;
        age_.lap();
    }

    /// The first key or click dismisses it.
    void greet(std::string text) {
        say(std::move(text));
        greeting_ = true;
    }

    void dismiss() { notice_ = {}; }
    void dismissGreeting() { notice_ = greeting_ ? Notice() : notice_; }

    /// Its text is empty once there has been time to read it.
    Notice notice() const {
        const double lettersPerSecond = notice_.error ? 8 : 15;
        return age_.seconds() < 2 + static_cast<double>(notice_.text.size()) / lettersPerSecond ? notice_
                                                                                                : Notice();
    }

private:
    Notice notice_;
    Stopwatch age_;
    bool greeting_ = false;
};

} // namespace manafield::app
