#pragma once

#include "cli/Console.h"

#include <QElapsedTimer>
#include <QObject>

namespace reins::trial {
class TrialRunner;
}

namespace reins::cli {

/// Prints each run of a trial as it ends, with a progress bar below on a terminal.
class TrialProgress : public QObject
{
public:
    TrialProgress(const trial::TrialRunner &runner, Console console);

private:
    void report(qsizetype index);
    void drawBar() const;
    void eraseBar() const;

    const trial::TrialRunner &m_runner;
    Console m_console;
    bool m_onTerminal;
    QElapsedTimer m_elapsed;
    int m_ended = 0;
};

} // namespace reins::cli
