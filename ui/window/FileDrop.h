#pragma once

#include "agent/RunStatus.h"
#include "ui/common/Banner.h"

#include <stop_token>

namespace reins {

struct CopyReport;

/// Copies what is dropped on the window into the shown run's workspace. It is the banner that tells how that
/// went.
class FileDrop : public Banner
{
    Q_OBJECT

public:
    explicit FileDrop(QWidget *window);
    ~FileDrop() override;
    Q_DISABLE_COPY_MOVE(FileDrop)

    /// One with no id stands for none.
    void setShownRun(const RunSummary &run) { m_run = run; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void copy(const QStringList &paths);
    void showReport(const CopyReport &report, const QString &runTitle);
    void say(Tone tone, const QString &text);

    QWidget *m_window;
    RunSummary m_run;
    std::stop_source m_stop;
    int m_copies = 0;
    /// What copies that overlap have to say, so that none hides another's failure.
    QStringList m_lines;
    bool m_troubled = false;
};

} // namespace reins
