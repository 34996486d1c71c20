#include "ui/runs/RunListModel.h"

#include "session/RunTree.h"
#include "trial/TrialFolder.h"
#include "ui/common/StatusText.h"
#include "workspace/Workspace.h"

#include <QFileInfo>
#include <QLocale>

namespace reins {

static QString startedText(const RunSummary &run)
{
    const QDateTime created = run.created.toLocalTime();
    return created.date() == QDate::currentDate()
               ? QLocale().toString(created.time(), RunListModel::tr("HH:mm"))
               : QLocale().toString(created.date(), RunListModel::tr("d MMM"));
}

void RunListModel::setDataFolder(const QString &dataFolder)
{
    m_dataFolder = dataFolder;
    m_isInTrial = trial::TrialRunFilter(dataFolder);
}

void RunListModel::merge(const QList<RunSummary> &runs)
{
    QHash<QString, const RunSummary *> unlisted;
    for (const RunSummary &run : runs)
        unlisted.insert(run.id, &run);
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (const QString id = m_runs.at(row).id; !unlisted.contains(id) && !m_runningHere.contains(id)) {
            beginRemoveRows({}, row, row);
            m_runs.removeAt(row);
            endRemoveRows();
        }
    }
    for (RunSummary &run : m_runs) {
        const RunSummary *stored = unlisted.take(run.id);
        if (stored && !m_runningHere.contains(run.id) && stored->updated >= run.updated)
            run = *stored;
    }
    if (!m_runs.isEmpty())
        emit dataChanged(index(0), index(rowCount() - 1));
    QList<RunSummary> added = runs;
    added.removeIf([&unlisted](const RunSummary &run) { return !unlisted.contains(run.id); });
    insert(added);
    arrange();
}

void RunListModel::update(const RunSummary &run)
{
    if (run.status == RunStatus::Running)
        m_runningHere.insert(run.id);
    else
        m_runningHere.remove(run.id);

    const QModelIndex known = indexOf(run.id);
    if (!known.isValid()) {
        insert({run});
        arrange();
        return;
    }
    m_runs[known.row()] = run;
    emit dataChanged(known, known);
}

void RunListModel::addHold(const Hold &hold)
{
    m_holds[hold.run].insert(hold.id, hold.kind());
    announce(hold.run);
}

void RunListModel::removeHold(const QString &run, qint64 hold)
{
    m_holds[run].remove(hold);
    if (m_holds[run].isEmpty())
        m_holds.remove(run);
    announce(run);
}

QModelIndex RunListModel::indexOf(const QString &run) const
{
    const auto found = std::ranges::find(m_runs, run, &RunSummary::id);
    return found == m_runs.end() ? QModelIndex() : index(static_cast<int>(found - m_runs.begin()));
}

int RunListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_runs.size());
}

QVariant RunListModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const RunSummary &run = m_runs.at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return headingOf(run);
    case Qt::AccessibleTextRole:
        return QString(headingOf(run) + ", " + stateOf(run));
    case Qt::ToolTipRole:
        return QString("<b>%1</b><br>%2 · %3<br>%4")
            .arg(run.title.toHtmlEscaped(), run.strategy.toHtmlEscaped(), run.model.toHtmlEscaped(),
                 run.workspace.toHtmlEscaped());
    case IdRole:
        return run.id;
    case StateRole:
        return stateOf(run);
    case ToneRole:
        return static_cast<int>(m_holds.contains(run.id) ? Tone::Warning : statusTone(run.status));
    case DepthRole:
        return m_depths.value(run.id);
    case GroupRole:
        return m_groupHeadings.value(run.id);
    case StartedRole:
        return startedText(run);
    default:
        return {};
    }
}

void RunListModel::insert(const QList<RunSummary> &runs)
{
    if (runs.isEmpty())
        return;
    for (const RunSummary &run : runs) {
        if (m_isInTrial && m_isInTrial(run))
            m_variants.insert(run.id, trial::variantOfRun(m_dataFolder, run));
    }
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(runs.size()) - 1);
    m_runs += runs;
    endInsertRows();
}

void RunListModel::arrange()
{
    emit layoutAboutToBeChanged();
    const QList<RunSummary> before = m_runs;
    m_depths = arrangeAsTree(m_runs);
    groupByFolder();
    const QModelIndexList from = persistentIndexList();
    QModelIndexList to;
    for (const QModelIndex &kept : from)
        to.append(indexOf(before.at(kept.row()).id));
    changePersistentIndexList(from, to);
    emit layoutChanged();
}

/// A fork stays with its parent. The folders that Reins made have one run each, so they share a heading.
void RunListModel::groupByFolder()
{
    const QString ownFolders = QFileInfo(Workspace::newFolderFor("run")).path();
    QStringList order;
    QHash<QString, QList<RunSummary>> groups;
    QString folder;
    for (const RunSummary &run : std::as_const(m_runs)) {
        if (m_depths.value(run.id) == 0)
            folder = run.workspace.section(u'/', 0, -2) == ownFolders || (m_isInTrial && m_isInTrial(run))
                         ? QString()
                         : run.workspace;
        if (!groups.contains(folder))
            order.append(folder);
        groups[folder].append(run);
    }
    m_runs.clear();
    m_groupHeadings.clear();
    for (const QString &path : std::as_const(order)) {
        m_groupHeadings.insert(groups[path].constFirst().id,
                               path.isEmpty() ? tr("In new folders") : path.section(u'/', -1));
        m_runs += groups[path];
    }
}

/// Under its parent, a fork need not repeat the title.
QString RunListModel::headingOf(const RunSummary &run) const
{
    const bool underNamesake = !run.parent.isEmpty() && summary(indexOf(run.parent)).title == run.title;
    if (!m_isInTrial || !m_isInTrial(run))
        return underNamesake ? forkText(run) : run.title;
    const QString variant = m_variants.value(run.id);
    if (underNamesake)
        return tr("Trial: %1").arg(variant.isEmpty() ? forkText(run) : variant);
    return tr("Trial: %1").arg(variant.isEmpty() ? run.title : QString(variant + " · " + run.title));
}

void RunListModel::announce(const QString &run)
{
    if (const QModelIndex known = indexOf(run); known.isValid())
        emit dataChanged(known, known);
}

QString RunListModel::stateOf(const RunSummary &run) const
{
    if (const auto holds = m_holds.constFind(run.id); holds != m_holds.constEnd())
        return waitingText(holds->first());
    if (run.status == RunStatus::Running)
        return m_runningHere.contains(run.id) ? tr("Running step %L1").arg(run.steps + 1)
                                              : tr("Running elsewhere");
    if (run.steps == 0)
        return statusText(run.status);
    const QString steps = run.steps == 1 ? tr("1 step") : tr("%L1 steps").arg(run.steps);
    return tr("%1, %2").arg(statusText(run.status), steps);
}

} // namespace reins
