#include "ui/timeline/TimelineRows.h"

#include "strategies/graph/Plan.h"
#include "ui/timeline/ReactEntries.h"

#include <utility>

namespace reins {

void TimelineRows::setHolds(const QList<Hold> &holds)
{
    const QSet<int> before = std::exchange(m_waiting, {});
    for (const Hold &hold : holds)
        m_waiting.insert(rowOf(hold.step, hold.effect));
    m_waiting.remove(-1);
    for (const int row : std::as_const(m_waiting))
        reopen(row);
    m_changed += before + m_waiting;
    announce();
}

TimelineEntry TimelineRows::entry(int row) const
{
    TimelineEntry entry = m_entries.at(row);
    entry.opensStep = m_stepOpeners.value(row);

    if (m_nodes.contains(row))
        entry.title = tr("Node %1: %2").arg(QString::number(m_nodes.value(row)), entry.title);
    if (m_actionRows.contains(row))
        showAsAction(entry);
    if (m_waiting.contains(row)) {
        entry.state = tr("waiting for you");
        entry.stateTone = Tone::Warning;
    } else if (m_brokenOff.contains(row)) {
        entry.state = tr("not finished");
    }
    return entry;
}

int TimelineRows::stepRowAbove(int row) const
{
    if (m_entries.at(row).command.isEmpty() || m_waiting.contains(row))
        return -1;
    while (row >= 0 && m_entries.at(row).level != TimelineEntry::Level::Section)
        --row;
    return row;
}

int TimelineRows::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_announcedRows;
}

QVariant TimelineRows::data(const QModelIndex &index, int role) const
{
    return index.isValid() && role == Qt::DisplayRole ? entry(index.row()).plainText() : QVariant();
}

void TimelineRows::open(const Event &event, const TimelineEntry &entry)
{
    m_rows.insert({event.step, event.effect}, nextRow());
    m_open.insert(nextRow());
    if (const std::optional<int> node = graph::nodeOfEffect(event.effect))
        m_nodes.insert(nextRow(), *node);
    if (event.step > std::exchange(m_openedStep, event.step))
        m_stepOpeners.insert(nextRow(), event.step);
    m_entries.append(entry);
}

void TimelineRows::breakOffOpenRows()
{
    m_brokenOff += m_open;
    m_changed += std::exchange(m_open, {});
}

void TimelineRows::reopen(int row)
{
    if (m_brokenOff.remove(row))
        m_open.insert(row);
}

void TimelineRows::close(int row)
{
    m_open.remove(row);
    m_brokenOff.remove(row);
}

void TimelineRows::change(int row, const std::function<void(TimelineEntry &)> &edit)
{
    if (row < 0)
        return;
    edit(m_entries[row]);
    m_changed.insert(row);
}

void TimelineRows::announce()
{
    for (const int row : std::exchange(m_changed, {})) {
        if (row < m_announcedRows)
            emit dataChanged(index(row), index(row));
    }
    if (m_announcedRows == nextRow())
        return;
    beginInsertRows({}, m_announcedRows, nextRow() - 1);
    m_announcedRows = nextRow();
    endInsertRows();
}

int TimelineRows::rowOf(int step, const EffectKey &effect) const
{
    const int row = ownRowOf(step, effect);
    return row >= 0 || !effect.isInsideCommand() ? row : rowOf(step, effect.command());
}

} // namespace reins
