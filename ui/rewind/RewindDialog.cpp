#include "ui/rewind/RewindDialog.h"

#include "session/RunSession.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/rewind/PathChangeModel.h"
#include "ui/rewind/PathChangeView.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace reins {

static QString previewHeading(const RewindTarget &target)
{
    if (target.scope == RewindScope::Rewind)
        return RewindDialog::tr("Undo the rewind");
    if (target.scope == RewindScope::Fork)
        return RewindDialog::tr("Apply the fork's files to this run's folder");
    if (target.scope == RewindScope::Step)
        return RewindDialog::tr("Undo what step %1 changed").arg(target.step);
    return RewindDialog::tr("Rewind every file to before step %1").arg(target.step + 1);
}

RewindDialog::RewindDialog(RunSession *session, QWidget *parent)
    : QDialog(parent)
    , m_session(session)
    , m_model(new PathChangeModel(this))
    , m_view(new PathChangeView(session->engine(), session->id(), m_model))
    , m_steps(new QComboBox)
    , m_conflicts(new QComboBox)
    , m_heading(makeHeading())
    , m_notice(new Banner)
    , m_problem(new Banner)
    , m_stepButtons(new QWidget)
    , m_previewButtons(new QWidget)
{
    setObjectName("rewindDialog");
    setWindowTitle(tr("File Changes"));
    m_steps->setObjectName("changedSteps");
    m_steps->setAccessibleName(tr("Step"));
    m_conflicts->setObjectName("conflictChoice");
    m_conflicts->setAccessibleName(tr("Where lines conflict"));
    m_conflicts->setPlaceholderText(tr("Choose what happens where lines conflict"));
    m_conflicts->addItems(
        {tr("Keep my lines"), tr("Take the fork's lines"), tr("Keep both, between conflict markers")});
    m_heading->setObjectName("rewindHeading");
    m_notice->setObjectName("rewindNotice");
    m_problem->setObjectName("rewindProblem");
    listSteps();
    addStepButtons();
    addPreviewButtons();

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_steps);
    layout->addWidget(m_heading);
    layout->addWidget(m_view, 1);
    for (QWidget *widget :
         QList<QWidget *>{m_notice, m_conflicts, m_problem, m_stepButtons, m_previewButtons})
        layout->addWidget(widget);
    resize(860, 600);
    m_view->setFocus();

    connect(m_steps, &QComboBox::activated, this, [this] { showStep(step()); });
    connect(m_conflicts, &QComboBox::currentIndexChanged, this, [this](int choice) {
        RewindTarget target = m_target.value_or(RewindTarget());
        target.conflicts = static_cast<Conflicts>(choice);
        preview(target);
    });
    connect(m_model, &PathChangeModel::dataChanged, this, &RewindDialog::refresh);
    connect(session, &RunSession::changed, this, [this] {
        if (m_stage == Stage::Pausing && !m_session->isRunning())
            apply();
        refresh();
    });
}

QPushButton *RewindDialog::addButton(QWidget *bar, const QString &text, const char *name,
                                     const std::function<void()> &act)
{
    QPushButton *button = makeButton(text, name);
    bar->layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, act);
    return button;
}

void RewindDialog::listSteps()
{
    QHash<std::pair<int, EffectKey>, QString> commands;
    QMap<int, QStringList> changers;
    for (const Event &event : m_session->events()) {
        if (const auto *command = event.as<CommandEvent>())
            commands.insert({event.step, event.effect}, command->call.name);
        else if (const auto *files = event.as<FilesEvent>(); files && files->by == ChangedBy::Agent)
            changers[event.step].append(commands.value({event.step, event.effect}));
    }
    for (auto [step, names] : changers.asKeyValueRange()) {
        names.removeDuplicates();
        names.removeAll(QString());
        m_steps->addItem(names.isEmpty() ? tr("Step %1").arg(step)
                                         : tr("Step %1: %2").arg(QString::number(step), names.join(", ")),
                         step);
    }
    m_steps->setCurrentIndex(m_steps->count() - 1);
}

void RewindDialog::addStepButtons()
{
    auto *bar = new QHBoxLayout(m_stepButtons);
    bar->setContentsMargins({});
    m_needChanges = {addButton(m_stepButtons, tr("Undo this &file…"), "undoFile",
                               [this] { preview({RewindScope::Step, step()}, m_view->currentPath()); }),
                     addButton(m_stepButtons, tr("Undo this &step…"), "undoStep",
                               [this] { preview({RewindScope::Step, step()}); })};
    addButton(m_stepButtons, tr("&Rewind to before this step…"), "rewindBefore", [this] {
        preview({RewindScope::BackTo, step() - 1});
    })->setEnabled(m_steps->count() > 0);
    bar->addStretch();
    addButton(m_stepButtons, tr("Close"), "closeRewind", [this] { reject(); });
}

void RewindDialog::addPreviewButtons()
{
    auto *bar = new QHBoxLayout(m_previewButtons);
    bar->setContentsMargins({});
    m_needChanges +=
        addButton(m_previewButtons, tr("Tick &all"), "tickAll", [this] { m_model->tickAll(true); });
    m_needChanges +=
        addButton(m_previewButtons, tr("Tick &none"), "tickNone", [this] { m_model->tickAll(false); });
    bar->addStretch();
    addButton(m_previewButtons, tr("&Back"), "leavePreview", [this] {
        if (appliesFork())
            reject();
        else
            showStep(step());
    });
    m_apply = addButton(m_previewButtons, {}, "applyRewind", [this] { apply(); });
}

int RewindDialog::step() const
{
    return m_steps->currentData().toInt();
}

void RewindDialog::showStep(int step)
{
    if (step > 0)
        m_steps->setCurrentIndex(m_steps->findData(step));
    m_target.reset();
    m_problem->clear();
    load(stepChanges(*m_session->engine(), m_session->id(), this->step()));
}

void RewindDialog::preview(const RewindTarget &target, const QString &only)
{
    m_target = target;
    m_model->setAppliesFork(appliesFork());
    m_heading->setText(previewHeading(target));
    load(previewRewind(*m_session->engine(), m_session->id(), target), only);
}

void RewindDialog::reject()
{
    if (m_stage != Stage::Writing)
        QDialog::reject();
}

void RewindDialog::load(const QFuture<Result<QList<PathChange>>> &changes, const QString &only)
{
    m_stage = Stage::Reading;
    const QSet<QString> unticked = appliesFork() ? m_model->untickedPaths() : QSet<QString>();
    m_model->showStep({});
    m_notice->showMessage(Tone::Muted, m_target ? tr("Looking at the workspace…") : QString());
    m_view->setFocus();
    refresh();
    onReady(changes, this, [this, only, unticked, asked = ++m_asked](const Result<QList<PathChange>> &read) {
        if (asked != m_asked)
            return;
        m_stage = Stage::Shown;
        m_notice->clear();
        if (!read) {
            m_problem->showMessage(Tone::Bad, read.error());
        } else if (m_target) {
            m_model->showPreview(*read, only, unticked);
            if (appliesFork())
                explainFork();
            else
                explainPreview();
        } else if (read->isEmpty()) {
            m_notice->showMessage(Tone::Muted, m_steps->count() == 0
                                                   ? tr("The agent has changed no file.")
                                                   : tr("This step left every file as it found it."));
        } else {
            m_model->showStep(*read);
        }
        refresh();
    });
}

void RewindDialog::explainPreview()
{
    const QList<PathChange> &changes = m_model->changes();
    if (changes.isEmpty()) {
        m_notice->showMessage(Tone::Good,
                              tr("The files are as they were then, so there is nothing to restore."));
        return;
    }
    QStringList lines;
    if (std::ranges::any_of(changes, &PathChange::userEdited))
        lines.append(
            tr("You have edited some of these yourself since. If you tick one, your edit is undone too."));
    if (std::ranges::any_of(changes, &PathChange::isImpossible))
        lines.append(tr("Some cannot be restored, since no copy was kept."));
    const bool final = std::ranges::any_of(changes, &PathChange::isFinal);
    if (final)
        lines.append(tr("Some cannot be copied first. If you tick one, what it holds now is lost for good."));
    const Tone tone = lines.isEmpty() ? Tone::Accent : Tone::Warning;
    lines.append(final ? tr("The rest can be undone, and the agent is told.")
                       : tr("This can be undone, and the agent is told."));
    m_notice->showMessage(tone, lines.join(' '));
}

void RewindDialog::explainFork()
{
    if (m_model->changes().isEmpty())
        m_notice->showMessage(Tone::Good, tr("The folder already has all that the fork made."));
    else if (std::ranges::any_of(m_model->changes(), &PathChange::conflicts))
        m_notice->showMessage(Tone::Warning, tr("You and the fork have changed the same lines. Choose what "
                                                "happens to them, or untick those files."));
    else
        m_notice->showMessage(
            Tone::Accent,
            tr("What this run did after the fork is replaced, and your own edits stay. This can be undone."));
}

void RewindDialog::apply()
{
    if (!m_target)
        return;
    m_problem->clear();
    m_stage = m_session->isRunningHere() ? Stage::Pausing : Stage::Writing;
    if (m_stage == Stage::Pausing) {
        m_notice->showMessage(Tone::Muted, tr("Waiting for the model call or command under way to end…"));
        m_session->pause();
    } else {
        onReady(applyRewind(*m_session->engine(), m_session->id(), *m_target, m_model->ticked()), this,
                [this](const Result<RewindOutcome> &outcome) { conclude(outcome); });
    }
    refresh();
}

void RewindDialog::conclude(const Result<RewindOutcome> &outcome)
{
    constexpr qsizetype mostListed = 5;
    if (outcome && outcome->problems.isEmpty()) {
        accept();
        return;
    }
    m_problem->showMessage(
        Tone::Bad,
        outcome ? tr("These were not restored:\n%1").arg(outcome->problems.mid(0, mostListed).join('\n'))
                : outcome.error());
    const QList<PathChange> ticked = m_model->ticked();
    if (m_target)
        preview(*m_target, ticked.size() == 1 ? ticked.first().path : QString());
}

void RewindDialog::refresh()
{
    const bool busy = m_stage == Stage::Pausing || m_stage == Stage::Writing;
    m_steps->setVisible(!m_target && m_steps->count() > 0);
    m_heading->setVisible(m_target.has_value());
    m_stepButtons->setVisible(!m_target);
    m_previewButtons->setVisible(m_target.has_value());
    m_previewButtons->setEnabled(!busy);
    m_view->setEnabled(!busy);
    for (QPushButton *button : std::as_const(m_needChanges))
        button->setEnabled(m_model->rowCount() > 0);

    const QList<PathChange> ticked = m_model->ticked();
    const QString files = ticked.size() == 1 ? tr("1 file") : tr("%L1 files").arg(ticked.size());
    if (m_session->isRunningHere())
        m_apply->setText(
            (appliesFork() ? tr("&Pause and apply %1") : tr("&Pause and restore %1")).arg(files));
    else
        m_apply->setText((appliesFork() ? tr("A&pply %1") : tr("R&estore %1")).arg(files));
    m_apply->setIcon(themedIcon(appliesFork() ? QString("check") : QString("undo")));
    const bool isDecided = m_conflicts->currentIndex() >= 0;
    m_conflicts->setVisible(isDecided || std::ranges::any_of(m_model->changes(), &PathChange::conflicts));
    m_apply->setEnabled(!ticked.isEmpty()
                        && (isDecided || std::ranges::none_of(ticked, &PathChange::conflicts)));
}

} // namespace reins
