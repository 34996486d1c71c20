#include "ui/find/FindPanel.h"

#include "archive/Archive.h"
#include "engine/Engine.h"
#include "trial/TrialFolder.h"
#include "ui/common/TextTable.h"
#include "ui/common/ToolButton.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QShortcut>

namespace reins {

FindPanel::FindPanel(Engine *engine, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_text(new QLineEdit)
    , m_list(new TextTable("findMatches", tr("Matches"), {tr("Run"), tr("Step"), tr("In"), tr("Text")}))
    , m_summary(new QLabel)
{
    setObjectName("findPanel");

    m_text->setObjectName("findText");
    m_text->setAccessibleName(tr("Text to find"));
    m_text->setPlaceholderText(tr("Find in all runs"));
    m_text->setClearButtonEnabled(true);
    m_text->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    m_summary->setObjectName("findSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    const int letter = fontMetrics().averageCharWidth();
    m_list->setColumnWidth(0, 36 * letter);
    m_list->setColumnWidth(1, 7 * letter);
    m_list->setColumnWidth(2, 12 * letter);

    QToolButton *closer = makeIconButton(themedIcon("cross"), tr("Close (Escape)"), "closeFindPanel");
    connect(closer, &QToolButton::clicked, this, &QWidget::hide);
    connect(new QShortcut(QKeySequence::Cancel, this, nullptr, nullptr, Qt::WidgetWithChildrenShortcut),
            &QShortcut::activated, this, &QWidget::hide);
    auto *head = new QHBoxLayout;
    head->addWidget(m_text, 1);
    head->addWidget(closer);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 4);
    layout->addLayout(head);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_summary);

    m_pause.setSingleShot(true);
    m_pause.setInterval(150);
    connect(m_text, &QLineEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &FindPanel::search);
    connect(m_text, &QLineEdit::returnPressed, this, [this] {
        m_list->setFocus();
        m_list->chooseRow(0);
    });
    connect(m_list, &TextTable::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            emit matchChosen(m_matches.at(row).run, m_matches.at(row).step, m_found);
    });
}

FindPanel::~FindPanel()
{
    m_search.request_stop();
}

void FindPanel::present()
{
    show();
    m_text->setFocus();
    m_text->selectAll();
    search();
}

void FindPanel::search()
{
    std::exchange(m_search, std::stop_source()).request_stop();
    const QString text = m_text->text();
    const std::stop_token stop = m_search.get_token();
    const trial::TrialRunFilter isInTrial(m_engine->dataFolder());
    onReady(findInRuns(*m_engine, text, isInTrial, stop), this,
            [this, text, stop](const Result<TextMatches> &found) {
                if (stop.stop_requested())
                    return;
                showMatches(text, found.value_or(TextMatches()));
                if (!found)
                    m_summary->setText(found.error());
            });
}

void FindPanel::showMatches(const QString &text, const TextMatches &found)
{
    m_found = text;
    m_matches = found.matches;
    m_list->setRows(m_matches.size(), [matches = m_matches](int row, int column) {
        const TextMatch &match = matches.at(row);
        const QString step = match.step > 0 ? QString::number(match.step) : QString();
        // Named once, or runs that share a title would read as one.
        const bool firstOfRun = row == 0 || matches.at(row - 1).run != match.run;
        return TextTable::Cell{.text = QStringList{firstOfRun ? match.title.simplified() : QString(), step,
                                                   match.place, match.excerpt}
                                           .at(column),
                               .tone = column == 2 ? std::optional(Tone::Muted) : std::nullopt};
    });
    if (text.trimmed().isEmpty())
        m_summary->setText(
            tr("Looks through the prompts, replies, commands, results and pages of every run."));
    else if (m_matches.isEmpty())
        m_summary->setText(tr("No run has that text."));
    else if (found.more)
        m_summary->setText(tr("These are the first %1 matches. Search for a longer text to narrow them down.")
                               .arg(m_matches.size()));
    else
        m_summary->setText(m_matches.size() == 1 ? tr("1 match") : tr("%1 matches").arg(m_matches.size()));
}

} // namespace reins
