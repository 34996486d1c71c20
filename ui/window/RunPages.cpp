#include "ui/window/RunPages.h"

#include "session/RunSession.h"
#include "ui/run/RunPage.h"
#include "ui/run/WelcomePage.h"
#include "ui/runs/RunListModel.h"

#include <algorithm>

namespace reins {

RunPages::RunPages(const RunFeed *feed, ServerKeys *keys, WelcomePage *welcome)
    : m_feed(feed)
    , m_keys(keys)
    , m_welcome(welcome)
{
    addWidget(welcome);
}

RunPage *RunPages::shown() const
{
    return qobject_cast<RunPage *>(currentWidget());
}

qsizetype RunPages::liveRuns() const
{
    return std::ranges::count_if(m_pages,
                                 [](const RunPage *page) { return page->session()->isRunningHere(); });
}

bool RunPages::hasLiveProgram() const
{
    return std::ranges::any_of(m_pages, [](const RunPage *page) {
        return page->session()->isRunningHere() && page->session()->isRecording();
    });
}

RunPage *RunPages::showRun(const RunSummary &run)
{
    if (run.id.isEmpty()) {
        setCurrentWidget(m_welcome);
        return nullptr;
    }
    if (!has(run.id))
        addPage(run, false);
    setCurrentWidget(m_pages.value(run.id));
    for (RunPage *page : m_pages.values()) {
        if (page != shown() && page->isIdle())
            m_pages.take(page->session()->id())->deleteLater();
    }
    return shown();
}

void RunPages::take(const RunSummary &run)
{
    // A run needs its page from the start, since holds and streams are not in the journal.
    if (run.status == RunStatus::Running && !has(run.id))
        addPage(run, true);
}

void RunPages::follow(const RunListModel &runs)
{
    for (const QString &run : m_pages.keys()) {
        if (const QModelIndex index = runs.indexOf(run); index.isValid())
            m_pages.value(run)->session()->refresh(runs.summary(index));
        else
            m_pages.take(run)->deleteLater();
    }
}

void RunPages::addPage(const RunSummary &run, bool ours)
{
    auto *page = new RunPage(new RunSession(m_feed, run, ours), m_keys);
    m_pages.insert(run.id, page);
    addWidget(page);
    emit pageAdded(page);
}

} // namespace reins
