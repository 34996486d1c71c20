#include "engine/gates/Snapshots.h"

#include "engine/Engine.h"
#include "util/Links.h"
#include "util/Tr.h"
#include "workspace/Rebuildable.h"
#include "workspace/Walk.h"

#include <QFileInfo>
#include <QTimer>

namespace reins {

Snapshots::Snapshots(RunContext &run, const SecretGuard &secrets)
    : m_run(run)
    , m_secrets(secrets)
    , m_scanner(scannerFor(run.log.journal(), {.id = run.log.id(), .workspace = run.plan.workspace.root()},
                           run.log.record()))
    , m_stopWithRun(run.control.stopToken(), [this] { m_stop.request_stop(); })
{
}

/// Its snapshot takes a few milliseconds.
static bool isSmallWorkspace(const QString &root)
{
    constexpr int mostPaths = 100;
    constexpr qint64 mostBytes = qint64{1024} * 1024;
    int paths = 0;
    qint64 bytes = 0;
    walkOwnFiles(root, [&](const WalkEntry &entry) {
        if (const auto status = entry.isFile() ? entry.status() : std::nullopt)
            bytes += status->st_size;
        return ++paths <= mostPaths && bytes <= mostBytes;
    });
    return paths <= mostPaths && bytes <= mostBytes;
}

Task<> Snapshots::begin()
{
    const Workspace &workspace = m_run.plan.workspace;
    const bool isUnknown = m_run.log.record().codeMayHaveActed();
    // A trial's folder is removed at its end, and can only come back from a whole snapshot.
    bool waits = isUnknown || workspace.isInDataFolder();
    if (!waits)
        waits = co_await inWorker([&workspace] { return isSmallWorkspace(workspace.root()); });
    if (waits) {
        co_await scan({.isUnknown = isUnknown}, Touches::AnyFile, {});
        co_return;
    }
    if (m_run.log.record().firstSnapshot == RunState::FirstSnapshot::NotBegun)
        m_run.append(ValueEvent{false}, RunState::firstSnapshotEffect());
    const auto done = std::make_shared<Completion<bool>>();
    m_background = done->future();
    scanInBackground(done);
}

Task<> Snapshots::scanInBackground(std::shared_ptr<Completion<bool>> done)
{
    try {
        co_await scan({}, Touches::AnyFile, {});
    } catch (...) {
        m_backgroundFailure = std::current_exception();
    }
    done->complete(true);
}

Task<> Snapshots::awaitBackground()
{
    if (m_background && !m_background->isFinished()) {
        QTimer patience;
        patience.setSingleShot(true);
        patience.callOnTimeout([this] {
            m_run.append(
                Note::notice(
                    Tr::tr("Reins is copying the workspace's files, so that changes to them can be undone.")),
                {});
        });
        patience.start(std::chrono::seconds(3));
        co_await QFuture(*m_background);
    }
    if (m_backgroundFailure)
        std::rethrow_exception(m_backgroundFailure);
}

Task<> Snapshots::end()
{
    m_stop.request_stop();
    if (m_background)
        co_await QFuture(*m_background);
    // Another run would take what they have written for the user's own.
    if (m_run.log.record().hadProcesses() && !m_backgroundFailure) {
        m_stop = {};
        co_await scan({.isUnknown = true}, Touches::AnyFile, {});
    }
}

Task<> Snapshots::take(ChangedBy by, Touches scope, QStringList paths, EffectKey effect)
{
    if (scope == Touches::Nothing)
        co_return;
    co_await awaitBackground();
    co_await scan(
        {.by = by, .isUnknown = by == ChangedBy::User && m_run.log.record().hadProcesses(), .effect = effect},
        scope, paths);
}

/// To read it takes less time than to hand the work to another thread.
static bool isSmallOrAbsent(const Workspace &workspace, const QString &path)
{
    const auto status = statusOf(workspace.absolute(path));
    return !status
           || (S_ISREG(status->st_mode) && status->st_nlink == 1
               && status->st_size <= FileChange::largestContent);
}

Task<> Snapshots::scan(Authorship author, Touches scope, QStringList paths)
{
    const Workspace &workspace = m_run.plan.workspace;
    const QString dataFolder = m_run.engine.dataFolder();
    const std::stop_token stop = m_stop.get_token();
    const auto isCutShort = [&] { return author.by == ChangedBy::User && stop.stop_requested(); };
    const auto readNext = [&] { return readBatch(m_scanner, dataFolder, author.by, stop); };
    // Only a whole scan can tell a deleted file from a workspace that has gone.
    const bool isByName = scope == Touches::NamedFile && statusOf(workspace.root() + "/.");
    const auto readFirst = [&]() -> Result<SnapshotBatch> {
        if (isByName) {
            for (const QString &path : std::as_const(paths))
                m_scanner.scanPath(path);
        } else if (author.by == ChangedBy::User) {
            if (const Result<> scanned = m_scanner.scanAll(stop); !scanned)
                return failure(scanned.error());
        } else if (const Result<QList<FolderMove>> moves = m_scanner.scanAllForMoves(); moves) {
            author.moves = *moves;
        } else {
            return failure(moves.error());
        }
        return readNext();
    };
    Result<SnapshotBatch> batch;
    if (isByName && !m_scanner.hasQueued()
        && std::ranges::all_of(paths, std::bind_front(isSmallOrAbsent, std::cref(workspace))))
        batch = readFirst();
    else
        batch = co_await inWorker(readFirst);
    while (batch) {
        record(author, scope, batch->changes);
        author.moves.clear();
        if (!m_scanner.hasQueued() || isCutShort())
            break;
        batch = co_await inWorker(readNext);
    }
    if (isCutShort()) {
        m_run.control.haltIfStopped();
        co_return;
    }
    if (!batch)
        throw Halt(RunStatus::Failed, StopCause::Storage, batch.error());
    if (scope == Touches::AnyFile) {
        recordWholeScan(m_run.log);
        workspace.setFindings(m_scanner.findings());
    }
}

QString Snapshots::unkeptWarning(Touches scope, const QString &path) const
{
    constexpr int mostNamed = 10;
    QStringList paths = scope == Touches::Nothing ? QStringList() : m_scanner.findings().unkept;
    if (scope == Touches::NamedFile)
        paths.removeIf([&path](const QString &folder) { return !isWithin(path, folder); });
    if (paths.isEmpty())
        return {};
    const QString text =
        Tr::tr("No copy can be kept of what cannot be read or does not fit on the data folder's disk, so "
               "a change to these cannot be undone: %1")
            .arg(paths.mid(0, mostNamed).join(", ")
                 + (paths.size() > mostNamed ? QString(", …") : QString()));
    return scope == Touches::AnyFile && m_run.options().sandbox.enabled
               ? QString(text + u'\n' + Tr::tr("Code in the sandbox can only read them."))
               : text;
}

void Snapshots::noteUnkept(Touches scope, const QString &path, const EffectKey &effect)
{
    const QString text = unkeptWarning(scope, path);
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
    constexpr qint64 largestChecked = qint64{2} * 1024 * 1024;
    RunLog &log = m_run.log;
    if (!change.state.hasContent()
        || (!change.content && log.journal().contents().size(change.state.hash) > largestChecked))
        return {};
    const QByteArray content =
        change.content ? *change.content : log.journal().contents().read(change.state.hash);
    if (!content.contains("://"))
        return {};
    QStringList links = m_run.log.record().links.unseen(QString::fromUtf8(content));
    if (!links.isEmpty() && change.kindBefore == FileState::Kind::File) {
        const QStringList before =
            findLinks(QString::fromUtf8(log.journal().lastContent(log.id(), change.path)));
        links.removeIf([old = QSet<QString>(before.begin(), before.end())](const QString &link) {
            return old.contains(link);
        });
    }
    // Code may have copied an address with a secret in it, which the model was never shown.
    links.removeIf([this](const QString &link) { return m_secrets.hide(link) != link; });
    return links;
}

void Snapshots::record(const Authorship &author, Touches scope, const QList<FileChange> &changes)
{
    constexpr int mostFlagged = 10;
    QMap<QString, QStringList> unseenLinks;
    for (const FileChange &change : changes) {
        if (author.by == ChangedBy::Agent && unseenLinks.size() < mostFlagged
            && (scope == Touches::NamedFile || isReport(change.path))) {
            if (const QStringList links = newUnseenLinks(change); !links.isEmpty())
                unseenLinks.insert(change.path, links);
        }
    }
    const qint64 seq = recordBatch(m_run.log, changes, author);
    int position = 0;
    for (const auto &[path, links] : unseenLinks.asKeyValueRange())
        m_run.flagLinks(EffectKey(QString("links-%1.%2").arg(seq).arg(position++)), links, path);
}

} // namespace reins
