#include "ui/rewind/RewindTools.h"

#include "session/RunSession.h"
#include "ui/rewind/ForkDialog.h"
#include "ui/rewind/ReplayDialog.h"
#include "ui/rewind/RewindDialog.h"
#include "ui/timeline/TimelineView.h"

namespace reins {

template <typename Dialog>
static Dialog *openedUntilClosed(Dialog *dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

RewindTools::RewindTools(RunSession *session, ServerKeys *keys, TimelineView *timeline, QWidget *page)
    : QObject(page)
    , m_session(session)
    , m_keys(keys)
    , m_timeline(timeline)
    , m_page(page)
{
    connect(timeline, &TimelineView::changesChosen, this, &RewindTools::showChanges);
    connect(timeline, &TimelineView::forkWanted, this, [this](int step) { fork(step); });
    connect(timeline, &TimelineView::rewindChosen, this,
            [this](qint64 seq) { openRewind()->preview({.scope = RewindScope::Rewind, .seq = seq}); });
}

RewindDialog *RewindTools::openRewind()
{
    auto *dialog = new RewindDialog(m_session, m_page);
    // The timeline's end says what was put back, and offers to undo that.
    connect(dialog, &QDialog::accepted, m_timeline, &TimelineView::showLatest);
    return openedUntilClosed(dialog);
}

void RewindTools::showChanges(int step)
{
    openRewind()->showStep(step);
}

QDialog *RewindTools::fork(int step, const QList<LastingEdit> &edits)
{
    const int firstNew = step > 0 ? step : m_session->projection().currentStep();
    auto *dialog = new ForkDialog(m_session, m_keys, firstNew - 1, m_page);
    dialog->addEdits(edits);
    connect(dialog, &ForkDialog::forked, this, &RewindTools::forked);
    return openedUntilClosed(dialog);
}

void RewindTools::applyFork(const QString &fork)
{
    openRewind()->preview({.scope = RewindScope::Fork, .fork = fork});
}

void RewindTools::replay()
{
    openedUntilClosed(new ReplayDialog(m_session, m_page));
}

} // namespace reins
