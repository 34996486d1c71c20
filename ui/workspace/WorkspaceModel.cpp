#include "ui/workspace/WorkspaceModel.h"

#include "ui/common/Theme.h"
#include "ui/workspace/DiskFile.h"
#include "util/Async.h"

#include <QDirIterator>

#include <algorithm>
#include <utility>

namespace reins {

QString WorkspaceModel::Node::path() const
{
    QString path = name;
    for (const Node *above = parent; above && above->parent; above = above->parent)
        path.prepend(above->name + '/');
    return path;
}

WorkspaceModel::WorkspaceModel(QObject *parent)
    : QAbstractItemModel(parent)
{
    m_relistTimer.setSingleShot(true);
    m_relistTimer.setInterval(std::chrono::milliseconds(150));
    connect(&m_relistTimer, &QTimer::timeout, this, &WorkspaceModel::listStaleFolders);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &WorkspaceModel::noteChangeOnDisk);
}

void WorkspaceModel::setFolder(const QString &path)
{
    beginResetModel();
    ++m_generation;
    m_folder = path;
    m_root.children.clear();
    m_fetched.clear();
    m_stale.clear();
    m_listing.clear();
    m_marks = {};
    if (const QStringList watched = m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    endResetModel();
    fetchMore({});
}

void WorkspaceModel::markChanges(const QList<ListedChange> &changes)
{
    for (const QString &path : m_marks.add(changes)) {
        const Node *folder = m_fetched.value(path.section('/', 0, -2));
        if (!folder)
            continue;
        noteChangeOnDisk(m_folder + '/' + folder->path());
        if (const QModelIndex row = indexOf(path); row.isValid())
            emit dataChanged(row, row.siblingAtColumn(MarkColumn));
    }
}

QModelIndex WorkspaceModel::indexOf(const QString &path) const
{
    const Node *folder = m_fetched.value(path.section('/', 0, -2));
    if (!folder)
        return {};
    for (const bool isFolder : {false, true}) {
        const Entry wanted{path.section('/', -1), isFolder};
        const auto found = std::ranges::partition_point(
            folder->children, [&wanted](const auto &node) { return comesBefore(*node, wanted); });
        if (found != folder->children.end() && !comesBefore(wanted, **found))
            return indexOf(found->get());
    }
    return {};
}

QModelIndex WorkspaceModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent)->children[row].get())
                                         : QModelIndex();
}

QModelIndex WorkspaceModel::parent(const QModelIndex &child) const
{
    return child.isValid() ? indexOf(nodeAt(child)->parent) : QModelIndex();
}

int WorkspaceModel::rowCount(const QModelIndex &parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(nodeAt(parent)->children.size());
}

bool WorkspaceModel::hasChildren(const QModelIndex &parent) const
{
    return parent.column() <= 0 && nodeAt(parent)->isFolder;
}

bool WorkspaceModel::canFetchMore(const QModelIndex &parent) const
{
    return !m_folder.isEmpty() && hasChildren(parent) && !m_fetched.contains(nodeAt(parent)->path());
}

void WorkspaceModel::fetchMore(const QModelIndex &parent)
{
    if (!canFetchMore(parent))
        return;
    Node *folder = parent.isValid() ? static_cast<Node *>(parent.internalPointer()) : &m_root;
    m_fetched.insert(folder->path(), folder);
    m_stale.insert(folder->path());
    listStaleFolders();
}

QVariant WorkspaceModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    static const QIcon folderIcon = themedIcon("folder");
    static const QIcon fileIcon = themedIcon("file", Tone::Muted);
    const Node *node = nodeAt(index);
    const bool isName = index.column() == NameColumn;
    switch (role) {
    case Qt::DisplayRole:
        return isName ? node->name : m_marks.label(node->path());
    case Qt::DecorationRole:
        return isName ? QVariant(node->isFolder ? folderIcon : fileIcon) : QVariant();
    case Qt::FontRole:
        return isName ? m_marks.look(node->path(), role) : QVariant();
    case Qt::ForegroundRole:
        return isName ? QVariant() : m_marks.look(node->path(), role);
    case PathRole:
        return node->path();
    case IsFolderRole:
        return node->isFolder;
    default:
        return {};
    }
}

bool WorkspaceModel::comesBefore(const Entry &left, const Entry &right)
{
    if (left.isFolder != right.isFolder)
        return left.isFolder;
    const int order = left.name.compare(right.name, Qt::CaseInsensitive);
    return order != 0 ? order < 0 : left.name < right.name;
}

QList<WorkspaceModel::Entry> WorkspaceModel::listFolder(const QString &path, QHash<QString, bool> deleted)
{
    QList<Entry> listed;
    QDirIterator entries(path, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    while (entries.hasNext()) {
        const QFileInfo entry = entries.nextFileInfo();
        deleted.remove(entry.fileName());
        if (entry.fileName() != ".git")
            listed.append({entry.fileName(), !entry.isSymLink() && entry.isDir()});
    }
    for (const auto [name, isFolder] : deleted.asKeyValueRange())
        listed.append({name, isFolder});
    std::ranges::sort(listed, comesBefore);
    return listed;
}

WorkspaceModel::Difference WorkspaceModel::differenceOf(const QList<Entry> &known, const QList<Entry> &listed)
{
    Difference difference{.stays = std::vector<bool>(known.size())};
    qsizetype next = 0;
    for (int row = 0; row < listed.size(); ++row) {
        const Entry &entry = listed.at(row);
        while (next < known.size() && comesBefore(known.at(next), entry))
            ++next;
        if (next < known.size() && !comesBefore(entry, known.at(next)))
            difference.stays[next++] = true;
        else
            difference.added.push_back(std::make_unique<Node>(entry, row));
    }
    return difference;
}

const WorkspaceModel::Node *WorkspaceModel::nodeAt(const QModelIndex &index) const
{
    return index.isValid() ? static_cast<const Node *>(index.internalPointer()) : &m_root;
}

QModelIndex WorkspaceModel::indexOf(const Node *node) const
{
    return node == &m_root ? QModelIndex() : createIndex(node->row, NameColumn, node);
}

void WorkspaceModel::noteChangeOnDisk(const QString &absolutePath)
{
    // A folder above the workspace is watched while the workspace is missing, and stands for its root.
    m_stale.insert(absolutePath.mid(m_folder.size() + 1));
    if (!m_relistTimer.isActive())
        m_relistTimer.start();
}

void WorkspaceModel::listStaleFolders()
{
    for (const QString &path : m_stale - m_listing) {
        m_stale.remove(path);
        if (!m_fetched.contains(path))
            continue;
        const QString absolute = path.isEmpty() ? m_folder : m_folder + '/' + path;
        m_watcher.addPath(nearestFolder(absolute));
        m_listing.insert(path);
        const Nodes &rows = m_fetched.value(path)->children;
        QList<Entry> known;
        known.reserve(std::ssize(rows));
        for (const auto &node : rows)
            known.append({node->name, node->isFolder});
        const auto listing = inWorker([absolute, known, deleted = m_marks.deletedFrom(path)] {
            return std::make_shared<Difference>(differenceOf(known, listFolder(absolute, deleted)));
        });
        onReady(listing, this,
                [this, path, generation = m_generation](const std::shared_ptr<Difference> &found) {
                    if (generation != m_generation)
                        return;
                    m_listing.remove(path);
                    // A folder that has gone and come again meanwhile has no rows, and is stale.
                    if (Node *folder = m_fetched.value(path);
                        folder && folder->children.size() == found->stays.size())
                        merge(folder, std::move(*found));
                    if (!m_stale.isEmpty() && !m_relistTimer.isActive())
                        m_relistTimer.start();
                });
    }
}

/// Rows leave and arrive at the end, in one block each, so scattered changes take linear time.
void WorkspaceModel::merge(Node *folder, Difference difference)
{
    Nodes &rows = folder->children;
    const std::vector<bool> &stays = difference.stays;
    const int kept = static_cast<int>(std::ranges::count(stays, true));
    if (std::cmp_less(kept, rows.size())) {
        reorder(folder, [&] {
            auto next = rows.begin();
            for (auto &node : rows) {
                if (stays[node->row])
                    std::swap(*next++, node);
            }
        });
        beginRemoveRows(indexOf(folder), kept, static_cast<int>(rows.size()) - 1);
        std::for_each(rows.begin() + kept, rows.end(), [this](const auto &node) { forget(*node); });
        rows.resize(kept);
        endRemoveRows();
    }
    if (!difference.added.empty())
        insertSorted(folder, std::move(difference.added));
}

void WorkspaceModel::insertSorted(Node *folder, Nodes added)
{
    Nodes &rows = folder->children;
    const int kept = static_cast<int>(rows.size());
    beginInsertRows(indexOf(folder), kept, kept + static_cast<int>(added.size()) - 1);
    std::vector<bool> isAdded(kept + added.size());
    for (auto &node : added) {
        node->parent = folder;
        isAdded[std::exchange(node->row, static_cast<int>(rows.size()))] = true;
        rows.push_back(std::move(node));
    }
    endInsertRows();
    if (kept == 0)
        return;
    reorder(folder, [&] {
        Nodes runs = std::exchange(rows, Nodes(rows.size()));
        auto nextKept = runs.begin();
        auto nextAdded = runs.begin() + kept;
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row] = std::move(*(isAdded[row] ? nextAdded++ : nextKept++));
    });
}

void WorkspaceModel::reorder(Node *folder, const std::function<void()> &change)
{
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    change();
    for (int row = 0; const auto &node : folder->children)
        node->row = row++;
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex &index : before)
        after.append(createIndex(nodeAt(index)->row, index.column(), nodeAt(index)));
    changePersistentIndexList(before, after);
    emit layoutChanged({}, VerticalSortHint);
}

void WorkspaceModel::forget(const Node &node)
{
    if (!node.isFolder || !m_fetched.remove(node.path()))
        return;
    m_watcher.removePath(m_folder + '/' + node.path());
    for (const auto &child : node.children)
        forget(*child);
}

} // namespace reins
