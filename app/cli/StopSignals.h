#pragma once

#include <QSocketNotifier>

#include <functional>
#include <map>

namespace reins::cli {

/// While this exists, Ctrl+C, SIGTERM and SIGHUP call the function from the event loop and end nothing.
class StopSignals
{
public:
    explicit StopSignals(std::function<void()> onSignal);
    ~StopSignals();
    Q_DISABLE_COPY_MOVE(StopSignals)

private:
    QSocketNotifier m_notifier;
    std::map<int, void (*)(int)> m_previous;
};

} // namespace reins::cli
