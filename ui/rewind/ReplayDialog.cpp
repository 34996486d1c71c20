#include "ui/rewind/ReplayDialog.h"

#include "engine/Engine.h"
#include "engine/replay/Replay.h"
#include "session/RunSession.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/editor/ChangedWords.h"
#include "ui/editor/CodeEditor.h"
#include "ui/rewind/ConsentBanner.h"
#include "ui/rewind/PathChangeView.h"
#include "ui/templates/TemplateDialog.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reins {

ReplayDialog::ReplayDialog(RunSession *session, QWidget *parent)
    : QDialog(parent)
    , m_engine(session->engine())
    , m_run(session->id())
    , m_verdict(new Banner)
    , m_diff(makeDiffViewer("replayDiff", tr("Diff from the recording to today")))
{
    setObjectName("replayDialog");
    setWindowTitle(tr("Replay"));
    m_verdict->setObjectName("replayVerdict");
    m_diff->setWrapping(true);
    m_diff->setMinimumHeight(360);
    QPushButton *again = makeButton(tr("&Replay again"), "replayAgain");
    QPushButton *templates = makeButton(tr("Prompt &templates…"), "replayTemplates");
    QPushButton *close = makeButton(tr("Close"), "closeReplay");
    m_actions = {again, templates};

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(again);
    buttons->addWidget(templates);
    buttons->addStretch();
    buttons->addWidget(close);
    auto *layout = new QVBoxLayout(this);
    auto *consent = new ConsentBanner(session);
    layout->addWidget(makeHint(session->isRecording()
                                   ? tr("The program runs in the sandbox as it is today, on a copy of the "
                                        "files, and gets the recorded replies. No model is asked.")
                                   : tr("Today's strategy and templates run against the recording. No model "
                                        "is asked, and no command is run.")));
    layout->addWidget(consent);
    layout->addWidget(m_verdict);
    layout->addWidget(m_diff, 1);
    layout->addStretch();
    layout->addLayout(buttons);

    connect(again, &QPushButton::clicked, this, &ReplayDialog::replay);
    connect(templates, &QPushButton::clicked, this, &ReplayDialog::editTemplates);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(consent, &ConsentBanner::agreed, this, &ReplayDialog::replay);
    templates->setHidden(session->isRecording());
    m_diff->hide();
    again->setEnabled(false);
    if (!consent->isWanted())
        replay();
    resize(820, sizeHint().height());
}

void ReplayDialog::replay()
{
    m_verdict->showMessage(Tone::Muted, tr("Replaying…"));
    m_diff->hide();
    for (QPushButton *action : std::as_const(m_actions))
        action->setEnabled(false);
    onReady(replayRun(*m_engine, m_run), this, [this](const Result<ReplayReport> &report) {
        for (QPushButton *action : std::as_const(m_actions))
            action->setEnabled(true);
        if (!report) {
            m_verdict->showMessage(Tone::Bad, report.error());
            return;
        }
        m_verdict->showMessage(report->difference ? Tone::Warning : Tone::Good, report->verdict());
        const QString diff = report->difference.value_or(ReplayDifference()).diff;
        showDiffOfProse(m_diff, diff);
        m_diff->setVisible(!diff.isEmpty());
    });
}

void ReplayDialog::editTemplates()
{
    auto *dialog = new TemplateDialog(m_engine->dataFolder(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, &ReplayDialog::replay);
    dialog->open();
}

} // namespace reins
