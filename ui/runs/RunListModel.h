#pragma once

#include "agent/RunStatus.h"
#include "events/Hold.h"

#include <QAbstractListModel>
#include <QSet>

#include <functional>

namespace reins {

/// Every run, by folder, newest first and above its forks, with a line on how it stands.
class RunListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    /// GroupRole has the heading above the first run of a folder, and is empty for the others.
    enum Role : quint16 { IdRole = Qt::UserRole, StateRole, ToneRole, StartedRole, DepthRole, GroupRole };

    using QAbstractListModel::QAbstractListModel;

    /// Runs of the trials in it are named after their variants.
    void setDataFolder(const QString &dataFolder);

    /// Takes the journal's list, and drops what was deleted. What this engine is running stays as the engine
    /// last reported it.
    void merge(const QList<RunSummary> &runs);
    /// Takes a change that this engine made.
    void update(const RunSummary &run);
    void addHold(const Hold &hold);
    void removeHold(const QString &run, qint64 hold);

    [[nodiscard]] QModelIndex indexOf(const QString &run) const;
    [[nodiscard]] RunSummary summary(const QModelIndex &index) const { return m_runs.value(index.row()); }
    [[nodiscard]] int waitingRuns() const { return static_cast<int>(m_holds.size()); }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    void insert(const QList<RunSummary> &runs);
    void arrange();
    void groupByFolder();
    [[nodiscard]] QString headingOf(const RunSummary &run) const;
    void announce(const QString &run);
    [[nodiscard]] QString stateOf(const RunSummary &run) const;

    std::function<bool(const RunSummary &)> m_isInTrial;
    QString m_dataFolder;
    QHash<QString, QString> m_variants;
    QList<RunSummary> m_runs;
    QHash<QString, int> m_depths;
    QHash<QString, QString> m_groupHeadings;
    QSet<QString> m_runningHere;
    QHash<QString, QMap<qint64, Hold::Kind>> m_holds;
};

} // namespace reins
