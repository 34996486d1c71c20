#pragma once

#include "util/Async.h"

#include <QSocketNotifier>

namespace reins::cli {

/// Reads standard input without blocking the event loop, and only while a line is wanted.
class LineReader
{
public:
    LineReader();

    /// Nothing at the end of input, or after a stop is requested.
    Task<std::optional<QString>> next(std::stop_token stop);

private:
    void readAvailable();

    QSocketNotifier m_notifier;
    QByteArray m_buffer;
    bool m_ended = false;
};

} // namespace reins::cli
