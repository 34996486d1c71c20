#pragma once

#include "events/Event.h"
#include "ui/workspace/ChangeMarks.h"

#include <QAbstractItemModel>
#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

#include <functional>
#include <memory>
#include <vector>

namespace reins {

/// A live tree of a folder, with marks on what the agent changed. A folder is listed when a view first opens
/// it, and is watched from then on. QFileSystemModel would sort large folders on the UI thread, and cannot
/// keep a row for a deleted file.
class WorkspaceModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum Column : quint8 { NameColumn, MarkColumn, ColumnCount };
    enum Role : quint16 { PathRole = Qt::UserRole, IsFolderRole };

    explicit WorkspaceModel(QObject *parent = nullptr);

    void setFolder(const QString &path);
    /// Takes the `changes` of a Files event.
    void markChanges(const QList<ListedChange> &changes);

    /// Invalid unless the folder has been listed and has it.
    [[nodiscard]] QModelIndex indexOf(const QString &path) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex &child) const override;
    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex & /*parent*/ = {}) const override { return ColumnCount; }
    [[nodiscard]] bool hasChildren(const QModelIndex &parent = {}) const override;
    [[nodiscard]] bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    struct Entry
    {
        QString name;
        bool isFolder = false;
    };
    struct Node;
    using Nodes = std::vector<std::unique_ptr<Node>>;
    struct Node : Entry
    {
        int row = 0;
        Node *parent = nullptr;
        Nodes children;

        [[nodiscard]] QString path() const;
    };
    /// How a folder's rows differ from the disk. Each added node has the row that it is to take.
    struct Difference
    {
        std::vector<bool> stays;
        Nodes added;
    };

    static bool comesBefore(const Entry &left, const Entry &right);
    static QList<Entry> listFolder(const QString &path, QHash<QString, bool> deleted);
    static Difference differenceOf(const QList<Entry> &known, const QList<Entry> &listed);

    [[nodiscard]] const Node *nodeAt(const QModelIndex &index) const;
    [[nodiscard]] QModelIndex indexOf(const Node *node) const;
    void noteChangeOnDisk(const QString &absolutePath);
    void listStaleFolders();
    void merge(Node *folder, Difference difference);
    void insertSorted(Node *folder, Nodes added);
    void reorder(Node *folder, const std::function<void()> &change);
    void forget(const Node &node);

    QString m_folder;
    Node m_root{{.isFolder = true}};
    /// The folders that a view has asked for, by relative path, and those of them to list again.
    QHash<QString, Node *> m_fetched;
    QSet<QString> m_stale;
    QSet<QString> m_listing;
    int m_generation = 0;
    QFileSystemWatcher m_watcher;
    QTimer m_relistTimer;
    ChangeMarks m_marks;
};

} // namespace reins
