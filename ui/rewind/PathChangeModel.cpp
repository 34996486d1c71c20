#include "ui/rewind/PathChangeModel.h"

#include "ui/common/Theme.h"

#include <QGuiApplication>

namespace reins {

void PathChangeModel::showStep(const QList<PathChange> &changes)
{
    beginResetModel();
    m_changes = changes;
    m_ticks.clear();
    endResetModel();
}

void PathChangeModel::showPreview(QList<PathChange> changes, const QString &only,
                                  const QSet<QString> &unticked)
{
    std::ranges::sort(changes, {}, [&only](const PathChange &change) {
        return std::tuple(change.path != only, change.warning().isEmpty(), change.path);
    });
    beginResetModel();
    m_changes = changes;
    m_ticks.clear();
    for (const PathChange &change : std::as_const(changes)) {
        m_ticks.append(only.isEmpty() ? change.isSafe() && !unticked.contains(change.path)
                                      : change.path == only && !change.isImpossible() && !change.isFinal());
    }
    endResetModel();
}

QSet<QString> PathChangeModel::untickedPaths() const
{
    QSet<QString> paths;
    for (qsizetype row = 0; row < m_ticks.size(); ++row) {
        if (!m_ticks[row])
            paths.insert(m_changes[row].path);
    }
    return paths;
}

void PathChangeModel::tickAll(bool ticked)
{
    if (m_ticks.isEmpty())
        return;
    // What would be gone for good takes a tick of its own.
    for (qsizetype row = 0; row < m_ticks.size(); ++row)
        m_ticks[row] =
            ticked && !m_changes[row].isImpossible() && (m_ticks[row] || !m_changes[row].isFinal());
    emit dataChanged(index(0, PathColumn), index(rowCount() - 1, ChangeColumn));
}

QList<PathChange> PathChangeModel::ticked() const
{
    QList<PathChange> ticked;
    for (qsizetype row = 0; row < m_ticks.size(); ++row) {
        if (m_ticks[row])
            ticked.append(m_changes[row]);
    }
    return ticked;
}

int PathChangeModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_changes.size());
}

int PathChangeModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant PathChangeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const bool preview = !m_ticks.isEmpty();
    return QStringList{tr("Path"), preview ? tr("Will be") : tr("Change"),
                       preview ? tr("Warning") : QString()}
        .value(section);
}

Qt::ItemFlags PathChangeModel::flags(const QModelIndex &index) const
{
    const bool tickable =
        index.column() == PathColumn && !m_ticks.isEmpty() && !m_changes[index.row()].isImpossible();
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, tickable);
}

QVariant PathChangeModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole)
        return textOf(index.row(), index.column());
    if (role == Qt::CheckStateRole && index.column() == PathColumn && !m_ticks.isEmpty())
        return m_ticks[index.row()] ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::ForegroundRole && index.column() == WarningColumn)
        return toneColor(QGuiApplication::palette(), Tone::Warning);
    return {};
}

bool PathChangeModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable))
        return false;
    m_ticks[index.row()] = value.toInt() == Qt::Checked;
    emit dataChanged(index, index.siblingAtColumn(ChangeColumn));
    return true;
}

QString PathChangeModel::textOf(int row, int column) const
{
    const PathChange &change = m_changes[row];
    const bool preview = !m_ticks.isEmpty();
    if (column == PathColumn)
        return change.path;
    if (column == WarningColumn)
        return preview ? change.warning() : QString();
    if (preview && !m_ticks[row])
        return tr("left as it is");
    if (change.to.kind == FileState::Kind::Absent)
        return tr("deleted");
    if (preview && !m_appliesFork)
        return tr("restored");
    return change.from.kind == FileState::Kind::Absent ? tr("added") : tr("changed");
}

} // namespace reins
