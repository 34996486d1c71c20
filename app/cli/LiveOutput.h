#pragma once

#include "agent/ProcessInfo.h"

namespace reins {
struct PartialReply;
}

namespace reins::cli {

/// Shows the last lines of the command or reply that is under way, if standard error is a terminal, and takes
/// them off the screen again before anything else is printed.
class LiveOutput
{
public:
    void show(const QList<ProcessInfo> &processes);
    void show(const PartialReply &reply, const QString &strategy);
    void clear();

private:
    void showLastLines(const QString &text);

    qsizetype m_lines = 0;
};

} // namespace reins::cli
