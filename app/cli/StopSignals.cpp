#include "cli/StopSignals.h"

#include <csignal>

#include <sys/eventfd.h>

namespace reins::cli {

/// Never closed, since a handler may still be running on another thread.
static int signalCounter()
{
    static const int descriptor = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return descriptor;
}

static void countSignal(int /*number*/)
{
    ::eventfd_write(signalCounter(), 1);
}

StopSignals::StopSignals(std::function<void()> onSignal)
    : m_notifier(signalCounter(), QSocketNotifier::Read)
{
    QObject::connect(&m_notifier, &QSocketNotifier::activated, &m_notifier, [onSignal = std::move(onSignal)] {
        eventfd_t count = 0;
        ::eventfd_read(signalCounter(), &count);
        onSignal();
    });
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        m_previous[number] = std::signal(number, countSignal);
    // A run under nohup is meant to outlive its terminal.
    if (m_previous[SIGHUP] == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN);
}

StopSignals::~StopSignals()
{
    for (const auto &[number, handler] : m_previous)
        std::signal(number, handler);
}

} // namespace reins::cli
