#include "ui/window/FileDrop.h"

#include "util/Async.h"
#include "workspace/CopyIn.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>
#include <QUrl>
#include <QWindow>

#include <functional>

namespace reins {

static QStringList droppedPaths(const QDropEvent &event)
{
    QStringList paths;
    for (const QUrl &url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

static QStringList firstFewOf(QStringList items)
{
    constexpr qsizetype mostShown = 4;
    if (const qsizetype more = items.size() - mostShown; more > 1) {
        items.resize(mostShown);
        items.append(FileDrop::tr("and %L1 more").arg(more));
    }
    return items;
}

FileDrop::FileDrop(QWidget *window)
    : m_window(window)
{
    setObjectName("dropNotice");
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

FileDrop::~FileDrop()
{
    m_stop.request_stop();
}

bool FileDrop::eventFilter(QObject *watched, QEvent *event)
{
    // The native window sees a drag before any widget does, so no text box can swallow it.
    if (watched == m_window) {
        if (event->type() == QEvent::Show)
            m_window->windowHandle()->installEventFilter(this);
        return false;
    }
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove
        && event->type() != QEvent::Drop)
        return false;
    auto *drop = static_cast<QDropEvent *>(event);
    const QStringList paths = droppedPaths(*drop);
    if (paths.isEmpty())
        return false;
    // After a move, the source would delete its files.
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(drop->dropAction() == Qt::CopyAction);
    if (event->type() == QEvent::Drop && drop->isAccepted())
        copy(paths);
    return true;
}

void FileDrop::copy(const QStringList &paths)
{
    if (m_run.id.isEmpty()) {
        say(Tone::Warning, tr("Nothing was copied, since no run is shown. Choose a run and drop the files "
                              "again, or start a new agent with their folder as its workspace."));
        return;
    }
    if (m_copies++ == 0) {
        m_stop = {};
        m_lines.clear();
        m_troubled = false;
    }
    removeButtons();
    connect(addButton(tr("Cancel"), "cancelDrop"), &QPushButton::clicked, this,
            [this] { m_stop.request_stop(); });
    showMessage(Tone::Muted, tr("Copying into %1…").arg(m_run.workspace));
    onReady(
        inWorker(std::bind_front(copyIn, paths, m_run.workspace, m_stop.get_token())), this,
        [this, title = m_run.title.simplified()](const CopyReport &report) { showReport(report, title); });
}

void FileDrop::showReport(const CopyReport &report, const QString &runTitle)
{
    if (!report.copied.isEmpty()) {
        m_lines.append(
            tr("Copied %1 into the workspace of “%2”.").arg(firstFewOf(report.copied).join(", "), runTitle));
    }
    m_lines += firstFewOf(report.renamed) + firstFewOf(report.problems);
    m_troubled = m_troubled || !report.problems.isEmpty();
    if (--m_copies == 0)
        say(m_troubled ? Tone::Warning : Tone::Good, m_lines.join('\n'));
}

void FileDrop::say(Tone tone, const QString &text)
{
    removeButtons();
    connect(addButton(tr("Dismiss"), "dismissDrop"), &QPushButton::clicked, this, &Banner::clear);
    showMessage(tone, text);
}

} // namespace reins
