#include "engine/gates/Snapshots.h"

#include "engine/Engine.h"
#include "engine/run/InstructionTrust.h"
#include "journal/OwnJournal.h"
#include "util/Json.h"
#include "util/Links.h"
#include "util/Tr.h"
#include "workspace/ProjectSurvey.h"
#include "workspace/Restore.h"

#include <QFileInfo>
#include <QJsonArray>

namespace reins {

Snapshots::Snapshots(RunContext &run)
    : m_run(run)
    , m_scanner(run.plan.workspace.root(), run.log.journal().manifest(run.log.id()))
{
}

Task<> Snapshots::take(ChangedBy by, Touches scope, QString file, EffectKey effect)
{
    if (scope == Touches::Nothing)
        co_return;
    // What a command did is recorded even after Stop, or it would later pass for the user's own edit.
    const std::stop_token stop = by == ChangedBy::User ? m_run.control.stopToken() : std::stop_token();
    const Result<QList<FileChange>> first = co_await inWorker([&]() -> Result<QList<FileChange>> {
        // Only a whole scan can tell a deleted file from a workspace that has gone.
        if (scope == Touches::NamedFile && QFileInfo(m_run.plan.workspace.root()).isDir())
            m_scanner.scanPath(file);
        else if (const Result<> scanned = m_scanner.scanAll(stop); !scanned)
            return failure(scanned.error());
        return m_scanner.takeChanges();
    });
    if (first)
        record(by, scope, *first, effect);
    while (first && m_scanner.hasQueued() && !stop.stop_requested())
        record(by, scope, co_await inWorker([this] { return m_scanner.takeChanges(); }), effect);

    if (stop.stop_requested())
        m_run.control.haltIfStopped();
    if (!first)
        throw Halt(RunStatus::Failed, StopCause::Storage, first.error());
}

static bool haveSameContent(const FileState &left, const FileState &right)
{
    return left.kind == right.kind && left.hash == right.hash;
}

/// The plan is journaled first. After a crash halfway, what the undo itself did would pass for the user's
/// edit, and a path could be left removed, or without its mode.
QList<ChangedPath> Snapshots::planUndo(const EffectKey &effect, int firstStep)
{
    QList<ChangedPath> changes = m_run.log.journal().changedByAgent(m_run.log.id(), firstStep);
    const EffectKey key(effect.text() + "-plan");
    if (const auto plan = m_run.recorded(key).latest<ValueEvent>()) {
        const QStringList paths = toStringList(plan->value);
        changes.removeIf([planned = QSet<QString>(paths.begin(), paths.end())](const ChangedPath &change) {
            const bool halfDone =
                change.now.kind == FileState::Kind::Absent || haveSameContent(change.now, change.before);
            return !planned.contains(change.path) || (change.userChangedSince && !halfDone);
        });
        return changes;
    }
    changes.removeIf([](const ChangedPath &change) {
        return change.userChangedSince
               || (haveSameContent(change.now, change.before) && change.now.mode == change.before.mode);
    });
    QJsonArray paths;
    for (const ChangedPath &change : std::as_const(changes))
        paths.append(change.path);
    m_run.log.writer().appendSynced(ValueEvent{paths}, key);
    return changes;
}

Task<QStringList> Snapshots::undoChanges(EffectKey effect, int firstStep)
{
    co_await take(ChangedBy::User, Touches::AnyFile);
    Manifest wanted;
    for (const ChangedPath &change : planUndo(effect, firstStep))
        wanted.insert(change.path, change.before);
    const auto restore = [&wanted, root = m_run.plan.workspace.root()](Journal &journal) {
        return Result<QMap<QString, QString>>(
            restorePaths(root, wanted, [&journal](const QByteArray &hash) { return journal.blob(hash); }));
    };
    const auto failed = co_await withOwnJournal(m_run.engine.dataFolder(), restore);
    if (!failed)
        throw StorageError(failed.error());
    QStringList restored = wanted.keys();
    restored.removeIf([&failed](const QString &path) { return failed->contains(path); });
    const QStringList problems = failed->values();
    if (!problems.isEmpty() && !m_run.recorded(effect).find(EventType::Note)) {
        constexpr int mostListed = 10;
        const QString text =
            Tr::tr("Some changes could not be undone:\n%1").arg(problems.mid(0, mostListed).join('\n'));
        m_run.append(Note::warning(text), effect);
    }
    co_await take(ChangedBy::Agent, Touches::AnyFile);
    restored.sort();
    co_return restored;
}

static ListedChange listedChangeOf(const FileChange &change, bool rewound)
{
    using Change = ListedChange::Change;
    if (change.state.kind == FileState::Kind::Absent)
        return {change.path, Change::Deleted, change.kindBefore, rewound};
    const bool isNew = change.kindBefore == FileState::Kind::Absent;
    return {change.path, isNew ? Change::Added : Change::Changed, change.state.kind, rewound};
}

FilesEvent describeSnapshot(ChangedBy by, const QList<FileChange> &changes)
{
    FilesEvent snapshot{by, changes.size()};
    if (by != ChangedBy::User) {
        for (const FileChange &change : changes)
            snapshot.changes.append(listedChangeOf(change, by == ChangedBy::Rewind));
    }
    return snapshot;
}

QString Snapshots::unkeptWarning(Touches scope, const QString &file) const
{
    constexpr int mostNamed = 10;
    QStringList paths = scope == Touches::Nothing ? QStringList() : m_scanner.skippedFiles();
    if (scope == Touches::NamedFile && !paths.isEmpty()) {
        const QString named = m_run.plan.workspace.resolve(file).value_or(QString());
        paths = paths.contains(named) ? QStringList(named) : QStringList();
    }
    if (paths.isEmpty())
        return {};
    return Tr::
        tr("No copy is kept of a file that is over %1 MiB or cannot be read, so a change to these cannot be "
           "undone: %2")
            .arg(Scanner::largestFileMiB)
            .arg(paths.mid(0, mostNamed).join(", ")
                 + (paths.size() > mostNamed ? QString(", …") : QString()));
}

void Snapshots::noteUnkept(Touches scope, const QString &file, const EffectKey &effect)
{
    const QString text = unkeptWarning(scope, file);
    if (!text.isEmpty() && text != std::exchange(m_lastUnkept, text))
        m_run.append(Note::warning(text), effect);
}

/// Code may write thousands of files that are full of addresses. Only what reads like a report is checked.
static bool isReport(const QString &path)
{
    static const QStringList endings = {"md", "txt", "html", "htm", "rst", "tex", "csv"};
    return endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) && path.count('/') <= 2;
}

QStringList Snapshots::newUnseenLinks(const FileChange &change) const
{
    constexpr qsizetype largestChecked = qsizetype{2} * 1024 * 1024;
    if (change.content.size() > largestChecked || !change.content.contains("://"))
        return {};
    QStringList links = m_run.log.record().links.unseen(QString::fromUtf8(change.content));
    if (!links.isEmpty() && change.kindBefore == FileState::Kind::File) {
        const QStringList before =
            findLinks(QString::fromUtf8(m_run.log.journal().lastContent(m_run.log.id(), change.path)));
        links.removeIf([old = QSet<QString>(before.begin(), before.end())](const QString &link) {
            return old.contains(link);
        });
    }
    return links;
}

void Snapshots::record(ChangedBy by, Touches scope, const QList<FileChange> &changes, const EffectKey &effect)
{
    if (changes.isEmpty())
        return;
    constexpr int mostFlagged = 10;
    QMap<QString, QStringList> unseenLinks;
    for (const FileChange &change : changes) {
        if (by == ChangedBy::Agent && !change.state.hash.isEmpty() && isInstructionFile(change.path))
            InstructionTrust(m_run.engine.dataFolder()).noteWrittenByAgent(change.state.hash);
        if (by == ChangedBy::Agent && unseenLinks.size() < mostFlagged
            && (scope == Touches::NamedFile || isReport(change.path))) {
            if (const QStringList links = newUnseenLinks(change); !links.isEmpty())
                unseenLinks.insert(change.path, links);
        }
    }
    const qint64 seq = m_run.log.writer().appendFiles(describeSnapshot(by, changes), changes, effect).seq;
    int position = 0;
    for (const auto &[path, links] : unseenLinks.asKeyValueRange())
        m_run.flagLinks(EffectKey(QString("links-%1.%2").arg(seq).arg(position++)), links, path);
}

} // namespace reins
