#include "ui/trial/TrialGrid.h"

#include "trial/Statistics.h"
#include "ui/common/Theme.h"

#include <QFontMetrics>
#include <QGuiApplication>
#include <QTextDocument>

namespace reins {

TrialGrid::TrialGrid(const trial::Results *results, QObject *parent)
    : QAbstractTableModel(parent)
    , m_results(results)
{
    for (qsizetype index = 0; index < results->attempts.size(); ++index)
        m_cells[{results->attempts[index].task, results->attempts[index].variant}].append(index);
}

void TrialGrid::refresh(const QList<qsizetype> &running)
{
    m_running = running;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

QList<qsizetype> TrialGrid::attemptsAt(const QModelIndex &index) const
{
    return m_cells.value({m_results->tasks.value(index.row()), m_results->variants.value(index.column())});
}

int TrialGrid::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_results->tasks.size());
}

int TrialGrid::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_results->variants.size());
}

QVariant TrialGrid::data(const QModelIndex &index, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignCenter);
    trial::Score score;
    int running = 0;
    int apart = 0;
    for (const qsizetype position : attemptsAt(index)) {
        const trial::Attempt &attempt = m_results->attempts.at(position);
        score.runs += attempt.judged() ? 1 : 0;
        score.passed += attempt.outcome == trial::Outcome::Passed ? 1 : 0;
        if (isRunning(position))
            ++running;
        else if (!attempt.judged() && attempt.outcome != trial::Outcome::Pending)
            ++apart;
    }
    if (role == Qt::BackgroundRole && score.runs > 0) {
        const Tone tone = score.passed == score.runs ? Tone::Good
                          : score.passed == 0        ? Tone::Bad
                                                     : Tone::Warning;
        return toneBackground(QGuiApplication::palette(), tone);
    }
    if (role != Qt::DisplayRole || !index.isValid())
        return {};
    QStringList parts;
    if (score.runs > 0)
        parts << QString("%1/%2").arg(score.passed).arg(score.runs);
    if (running > 0)
        parts << tr("%1 running").arg(running);
    if (apart > 0)
        parts << tr("%1 not counted").arg(apart);
    return parts.join(", ");
}

QVariant TrialGrid::headerData(int section, Qt::Orientation orientation, int role) const
{
    const QString name =
        (orientation == Qt::Horizontal ? m_results->variants : m_results->tasks).value(section);
    if (role == Qt::ToolTipRole)
        return Qt::convertFromPlainText(name, Qt::WhiteSpaceNormal);
    if (role != Qt::DisplayRole)
        return {};
    // Fusion's headers cut a text off, whatever their elide mode.
    const QFontMetrics metrics(QGuiApplication::font());
    return metrics.elidedText(name, Qt::ElideRight, 40 * metrics.averageCharWidth());
}

} // namespace reins
