#pragma once

#include "engine/rewind/PathChange.h"

#include <QAbstractTableModel>
#include <QSet>

namespace reins {

/// What a step did to each path, or what a rewind would do, with a tick for each that is to go back.
class PathChangeModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column : quint8 { PathColumn, ChangeColumn, WarningColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void showStep(const QList<PathChange> &changes);
    /// Ticks only the given path, or else all but those whose loss the user must choose. Warnings come first.
    void showPreview(QList<PathChange> changes, const QString &only = {}, const QSet<QString> &unticked = {});
    void setAppliesFork(bool applies) { m_appliesFork = applies; }
    [[nodiscard]] QSet<QString> untickedPaths() const;
    void tickAll(bool ticked);

    [[nodiscard]] const QList<PathChange> &changes() const { return m_changes; }
    [[nodiscard]] QList<PathChange> ticked() const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex &index) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

private:
    [[nodiscard]] QString textOf(int row, int column) const;

    bool m_appliesFork = false;
    QList<PathChange> m_changes;
    /// Empty unless it shows a preview.
    QList<bool> m_ticks;
};

} // namespace reins
