#include "ui/trial/BisectView.h"

#include "trial/Reports.h"
#include "trial/RunBisection.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/common/TextTable.h"
#include "ui/trial/StepChart.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>

namespace reins {

BisectView::BisectView(QString run, trial::Results given, QWidget *parent)
    : TrialView(std::move(given), parent)
    , m_run(std::move(run))
    , m_verdict(new Banner)
    , m_compare(m_verdict->addButton(tr("&Compare it with a fork that passed"), "compareAtFault"))
    , m_cure(m_verdict->addButton(tr("&Propose a cure…"), "proposeCure"))
    , m_chart(new StepChart(results().bisect.value_or(trial::BisectLimits())))
    , m_forks(new TextTable("bisectForks", tr("Forks"), {tr("After step"), tr("Outcome"), tr("Why")}))
{
    m_verdict->setObjectName("bisectVerdict");
    m_cure->setToolTip(
        tr("Ask the model what went wrong at that step, and try its remedy beside a plain retry."));
    m_forks->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_forks->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_verdict, 0, 0, 1, 2);
    layout->addWidget(m_chart, 1, 0, 2, 1);
    layout->addWidget(m_forks, 1, 1);
    layout->addWidget(makeHint(tr("Double-click a fork to open it.")), 2, 1);
    layout->setColumnStretch(0, 3);
    layout->setColumnStretch(1, 2);
    layout->setRowStretch(1, 1);

    connect(m_compare, &QPushButton::clicked, this, &BisectView::compareAtFault);
    connect(m_cure, &QPushButton::clicked, this, &BisectView::cureWanted);
    connect(m_forks, &QAbstractItemView::activated, this, [this](const QModelIndex &index) {
        if (const QString fork = results().attempts.value(index.row()).run; !fork.isEmpty())
            emit runWanted(fork);
    });
    BisectView::showResults({});
}

void BisectView::setAskingForCure(bool isAsking)
{
    m_cure->setEnabled(!isAsking);
}

void BisectView::showResults(const QList<qsizetype> &running)
{
    const trial::Bisection bisection = results().bisection();
    const std::optional<int> fault = results().complete() ? bisection.stepAtFault() : std::nullopt;
    m_verdict->showMessage(results().complete() ? Tone::Accent : Tone::Muted,
                           trial::bisectionVerdict(results()));
    m_compare->setVisible(fault.has_value());
    m_cure->setVisible(fault.has_value());
    m_chart->setScores(bisection.scores(), fault);
    m_forks->setRows(
        results().attempts.size(), [attempts = results().attempts, running](int row, int column) {
            const trial::Attempt &attempt = attempts.at(row);
            const QStringList cells{QString::number(attempt.forkStep.value_or(0)),
                                    running.contains(row) ? tr("running") : trial::outcomeText(attempt),
                                    attempt.reason.simplified()};
            const Tone tone = attempt.outcome == trial::Outcome::Passed ? Tone::Good : Tone::Bad;
            return TextTable::Cell{cells.at(column),
                                   column == 1 && attempt.judged() ? std::optional(tone) : std::nullopt};
        });
}

void BisectView::compareAtFault()
{
    const int step = results().bisection().stepAtFault().value_or(0);
    emit comparisonWanted(m_run, trial::passesBefore(results(), step).value(0).run, step);
}

} // namespace reins
