#include "ui/run/RunStatusBar.h"

#include "session/RunSession.h"
#include "ui/common/SpendingText.h"
#include "ui/common/StatusText.h"

#include <QLabel>
#include <QTextDocument>

namespace reins {

RunStatusBar::RunStatusBar(QWidget *parent)
    : QStatusBar(parent)
    , m_label(new QLabel)
{
    m_label->setObjectName("runStatus");
    m_label->setTextFormat(Qt::PlainText);
    m_label->setIndent(8);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addPermanentWidget(m_label, 1);
}

void RunStatusBar::showRun(const RunSession &session)
{
    const std::optional<RunOptions> &options = session.options();
    if (!options || !session.isRead()) {
        m_label->clear();
        return;
    }
    const RunProjection &run = session.projection();
    QStringList parts{options->model,
                      session.isRecording() ? tr("step %L1").arg(run.currentStep())
                                            : tr("step %L1 of at most %L2")
                                                  .arg(run.currentStep())
                                                  .arg(options->lastStep(run.stepsBeforeMessage())),
                      tokensSpentText(run.spent())};
    if (!session.isRecording()
        && (options->budget > 0 || (options->budgetLimit() > 0 && run.spent().cost > 0))
        && !run.spent().priceUnknown)
        parts.append(tr("%1 of %2").arg(costSpentText(run.spent()), dollarText(options->budgetLimit())));
    else if (run.spent().calls > 0)
        parts.append(costSpentText(run.spent()));
    // A run of several attempts makes no calls of its own.
    if (const std::optional<EndEvent> &end = run.end(); end && run.spent().calls == 0 && end->tokens > 0) {
        parts = {options->model, tr("%L1 tokens in all attempts").arg(end->tokens)};
        if (end->cost > 0.0)
            parts.append(dollarText(end->cost.value_or(0)));
    }
    parts.append(options->sandbox.summary());
    m_label->setText(parts.join("   ·   "));
    m_label->setToolTip(Qt::convertFromPlainText(tr("Access for code: %1").arg(parts.last())));
}

} // namespace reins
