#include "ui/compare/CompareTab.h"

#include "engine/Engine.h"
#include "session/RunTree.h"
#include "trial/TrialFolder.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/common/TextTable.h"
#include "ui/editor/ChangedWords.h"
#include "ui/editor/CodeEditor.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace reins {

namespace {

/// The diffs of a pair of steps, in the order of their tabs. The files at the end come after them.
constexpr std::array comparedParts{&StepDiffs::prompt, &StepDiffs::reply, &StepDiffs::commands,
                                   &StepDiffs::files};
constexpr int finalFilesTab = comparedParts.size();

QComboBox *newRunChooser(const QString &objectName, const QString &accessibleName)
{
    auto *chooser = new QComboBox;
    chooser->setObjectName(objectName);
    chooser->setAccessibleName(accessibleName);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return chooser;
}

/// Runs of one agent share a title.
QString runChoiceText(const RunSummary &run)
{
    const QString started = QLocale().toString(run.created.toLocalTime(), CompareTab::tr("d MMM HH:mm"));
    QStringList parts{run.title.simplified(), started, run.id.left(8)};
    if (!run.parent.isEmpty())
        parts.prepend(forkText(run));
    return parts.join(" · ");
}

TextTable::Cell comparedStepCell(const StepPair &pair, int column, bool isFirstDifference)
{
    TextTable::Cell cell{.bold = isFirstDifference};
    if (column == 2) {
        cell.text = isFirstDifference ? CompareTab::tr("first: %1").arg(pair.verdict()) : pair.verdict();
        cell.tone = Tone::Warning;
    } else if (const std::optional<TranscriptStep> &step = column == 0 ? pair.a : pair.b) {
        cell.text = QString::number(step->number) + "   " + step->headline();
    }
    if (!pair.differs())
        cell.tone = Tone::Muted;
    return cell;
}

/// The tab to open on: the first thing that differs for a reason of its own.
int tabOfFirstAspect(const StepPair &pair)
{
    const std::array tabs{2, 0, 1, 2, 2, 3};
    return pair.aspects.isEmpty() ? 2 : tabs.at(std::to_underlying(pair.aspects.first()));
}

} // namespace

CompareTab::CompareTab(Engine *engine, const QString &runA, const QString &runB, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_runA(newRunChooser("compareA", tr("Run A")))
    , m_runB(newRunChooser("compareB", tr("Run B")))
    , m_verdict(new Banner)
    , m_figures(new TextTable("compareFigures", tr("Figures"), {{}, tr("A"), tr("B"), tr("Change")}))
    , m_steps(
          new TextTable("compareSteps", tr("Steps"), {tr("Steps of A"), tr("Steps of B"), tr("Difference")}))
    , m_diffs(new QTabWidget)
{
    setObjectName("compareTab");
    setWindowTitle(tr("Compare Runs"));
    setAttribute(Qt::WA_DeleteOnClose);
    layOut();
    connect(m_runA, &QComboBox::activated, this, &CompareTab::compare);
    connect(m_runB, &QComboBox::activated, this, &CompareTab::compare);
    connect(m_steps, &TextTable::currentRowChanged, this, &CompareTab::showPair);
    loadRuns(runA, runB);
}

QLayout *CompareTab::makeChoosers()
{
    auto *row = new QHBoxLayout;
    for (const auto &[text, chooser] : {std::pair(tr("&A"), m_runA), std::pair(tr("&B"), m_runB)}) {
        auto *label = new QLabel(text);
        label->setBuddy(chooser);
        row->addWidget(label);
        row->addWidget(chooser, 1);
    }
    const auto addButton = [&](const char *name, const QString &text, QComboBox *first, QComboBox *second) {
        QPushButton *button = makeButton(text, name);
        connect(button, &QPushButton::clicked, this, [this, first, second] {
            loadRuns(first->currentData().toString(), second->currentData().toString());
        });
        row->addWidget(button);
    };
    addButton("swapRuns", tr("S&wap"), m_runB, m_runA);
    addButton("refreshComparison", tr("&Refresh"), m_runA, m_runB);
    return row;
}

void CompareTab::layOut()
{
    m_verdict->setObjectName("compareVerdict");
    m_figures->setSelectionMode(QAbstractItemView::NoSelection);
    m_figures->header()->setStretchLastSection(false);
    m_steps->header()->setStretchLastSection(false);
    m_figures->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const int column : {0, 3})
        m_figures->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    m_steps->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_diffs->setObjectName("compareDiffs");
    m_diffs->setDocumentMode(true);
    addDiffTab("promptDiff", tr("Prompt"));
    addDiffTab("replyDiff", tr("Reply"));
    addDiffTab("commandsDiff", tr("Commands"));
    addDiffTab("filesDiff", tr("Files"));
    addDiffTab("finalFilesDiff", tr("Files at the end"));

    auto *tables = new QSplitter;
    tables->addWidget(m_steps);
    tables->addWidget(m_figures);
    tables->setChildrenCollapsible(false);
    tables->setSizes({1700, 1000});
    auto *rows = new QSplitter(Qt::Vertical);
    rows->addWidget(tables);
    rows->addWidget(m_diffs);
    rows->setChildrenCollapsible(false);
    rows->setSizes({1000, 1700});

    auto *layout = new QVBoxLayout(this);
    layout->addLayout(makeChoosers());
    layout->addWidget(m_verdict);
    layout->addWidget(rows, 1);
    m_steps->setFocus();
}

void CompareTab::addDiffTab(const QString &name, const QString &title)
{
    CodeEditor *editor = makeDiffViewer(name, tr("%1, from A to B").arg(title));
    editor->setWrapping(true);
    m_diffs->addTab(editor, title);
}

void CompareTab::loadRuns(const QString &runA, const QString &runB)
{
    onReady(m_engine->runs(), this, [this, runA, runB](const Result<QList<RunSummary>> &runs) {
        if (!runs) {
            m_verdict->showMessage(Tone::Bad, runs.error());
            return;
        }
        m_runA->clear();
        m_runB->clear();
        QString parent;
        const trial::TrialRunFilter inTrial(m_engine->dataFolder());
        for (const RunSummary &run : *runs) {
            if (inTrial(run) && run.id != runA && run.id != runB)
                continue;
            m_runA->addItem(runChoiceText(run), run.id);
            m_runB->addItem(runChoiceText(run), run.id);
            parent = run.id == runA ? run.parent : parent;
        }
        int a = m_runA->findData(runA);
        int b = m_runB->findData(runB);
        if (runB.isEmpty()) {
            b = a == 0 ? 1 : 0;
            // A fork reads best as a change to its parent.
            if (const int ofParent = m_runA->findData(parent); ofParent >= 0)
                b = std::exchange(a, ofParent);
        }
        m_runA->setCurrentIndex(a);
        m_runB->setCurrentIndex(b);
        compare();
    });
}

void CompareTab::compare()
{
    showComparison(nullptr);
    const QString a = m_runA->currentData().toString();
    const QString b = m_runB->currentData().toString();
    if (a.isEmpty() || b.isEmpty() || a == b) {
        m_verdict->showMessage(Tone::Accent, tr("Choose two runs to compare."));
        return;
    }
    m_verdict->showMessage(Tone::Muted, tr("Comparing…"));
    onReady(compareRuns(*m_engine, a, b), this, [this, a, b](const Result<SharedComparison> &comparison) {
        if (a != m_runA->currentData().toString() || b != m_runB->currentData().toString())
            return;
        if (comparison)
            showComparison(*comparison);
        else
            m_verdict->showMessage(Tone::Bad, comparison.error());
    });
}

void CompareTab::showComparison(const SharedComparison &comparison)
{
    m_comparison = comparison;
    for (int tab = 0; tab < m_diffs->count(); ++tab) {
        m_diffs->setTabIcon(tab, {});
        qobject_cast<CodeEditor *>(m_diffs->widget(tab))->setText({});
    }
    if (!comparison) {
        m_figures->setRows(0, {});
        m_steps->setRows(0, {});
        return;
    }
    const qsizetype first = comparison->firstDifference();
    m_verdict->showMessage(first < 0 ? Tone::Good : Tone::Accent, comparison->verdict());
    const QList<ComparedFigure> figures = comparison->figures();
    m_figures->setMinimumHeight(static_cast<int>(figures.size()) * m_figures->lineHeight()
                                + m_figures->header()->sizeHint().height() + (2 * m_figures->frameWidth()));
    m_figures->setRows(figures.size(), [figures](int row, int column) {
        const ComparedFigure &figure = figures.at(row);
        return TextTable::Cell{.text = QStringList{figure.name, figure.a, figure.b, figure.change}.at(column),
                               .tone = column == 0 ? std::optional(Tone::Muted) : std::nullopt};
    });
    m_steps->setRows(comparison->pairs.size(), [comparison, first](int row, int column) {
        return comparedStepCell(comparison->pairs.at(row), column, row == first);
    });
    const auto wanted = std::ranges::find_if(comparison->pairs,
                                             [step = std::exchange(m_openingStep, 0)](const StepPair &pair) {
                                                 return pair.a && pair.a->number == step;
                                             });
    const qsizetype opened = wanted == comparison->pairs.end() ? first : wanted - comparison->pairs.begin();
    m_diffs->setCurrentIndex(opened < 0 ? finalFilesTab : tabOfFirstAspect(comparison->pairs.at(opened)));
    m_steps->chooseRow(std::max<qsizetype>(0, opened));
    onReady(diffsAtEnd(*m_engine, comparison), this, [this, comparison](const Result<StepDiffs> &diffs) {
        if (comparison == m_comparison)
            showDiff(finalFilesTab, diffs ? diffs->files : diffs.error());
    });
}

void CompareTab::showPair(int row)
{
    if (row < 0 || !m_comparison)
        return;
    onReady(diffsOfPair(*m_engine, m_comparison, row), this,
            [this, row, comparison = m_comparison](const Result<StepDiffs> &diffs) {
                if (comparison != m_comparison || row != m_steps->currentIndex().row())
                    return;
                for (int tab = 0; tab < finalFilesTab; ++tab)
                    showDiff(tab, diffs ? *diffs.*comparedParts.at(tab) : diffs.error());
            });
}

void CompareTab::showDiff(int tab, const QString &diff)
{
    m_diffs->setTabIcon(tab, diff.isEmpty() ? themedIcon("check", Tone::Muted)
                                            : themedIcon("edit", Tone::Warning));
    m_diffs->tabBar()->setAccessibleTabName(
        tab, (diff.isEmpty() ? tr("%1, the same") : tr("%1, different")).arg(m_diffs->tabText(tab)));
    showDiffOfProse(qobject_cast<CodeEditor *>(m_diffs->widget(tab)),
                    diff.isEmpty() ? tr("No difference.") : diff);
}

} // namespace reins
