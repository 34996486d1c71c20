#pragma once

#include "support/EngineRig.h"
#include "ui/window/MainWindow.h"

#include <ctime>
#include <functional>

namespace reins::bench {

/// Milliseconds on the clock, and those for which this thread had a processor.
struct Times
{
    double wall = 0;
    double cpu = 0;

    static Times now();
    Times operator-(const Times &earlier) const { return {wall - earlier.wall, cpu - earlier.cpu}; }
};

struct Watched
{
    Times total;
    /// The longest that a timer of 1 ms had to wait.
    Times longestBlock;
};

/// Does something from the event loop, and runs that loop until the condition holds.
Watched watch(const std::function<void()> &action, const std::function<bool()> &done);
/// Runs the event loop for a time.
Watched watchFor(int milliseconds);
Times longerOf(const Times &one, const Times &other);

double millisecondsOn(clockid_t clock);
/// A line of /proc/PID/status, such as VmHWM, in MiB.
double memoryOf(qint64 process, const QByteArray &field);

void report(const QString &what, const QString &figure);
void report(const QString &what, const Times &times);
/// Ends the benchmark unless the condition holds.
void require(bool condition, const QString &problem);

/// An agent that writes one new file a step. Each token of its replies takes the given time.
void scriptNoteTaking(test::ScriptedModel &model, int firstNote, int tokenMs);
/// Lets that agent take some steps, up to its step limit.
void makeShortRun(test::EngineRig &rig, int steps);

/// The real window on a rig's engine, on screen.
class Desk
{
public:
    explicit Desk(const test::EngineRig &rig);

    template <typename Widget>
    [[nodiscard]] Widget *shown(const QString &name = {}) const
    {
        for (Widget *widget : window.findChildren<Widget *>(name)) {
            if (widget->isVisible())
                return widget;
        }
        return nullptr;
    }

    [[nodiscard]] bool timelineShows(const QString &text) const;
    /// Shows the newest run, as a launch does.
    Watched welcome();
    void chooseRun(int row) const;

    MainWindow window;
};

// The cases. Each divides its sizes by `divisor`.
void benchLongRun(int divisor);
void benchTables(int divisor);
void benchRunList(int divisor);
void benchFolders(int divisor);
void benchEditor(int divisor);
void benchMarkdown(int divisor);
void benchLaunch(int divisor);

} // namespace reins::bench
