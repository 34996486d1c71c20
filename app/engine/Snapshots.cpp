#include "engine/Snapshots.h"

#include <QJsonArray>

namespace reins {

Snapshots::Snapshots(RunContext &run)
    : m_run(run)
    , m_scanner(run.plan.workspace.root(), run.log.journal().manifest(run.log.id()))
{
}

Task<> Snapshots::take(By by, Touches scope, QString file)
{
    if (scope == Touches::Nothing)
        co_return;
    // What a command did is recorded even after Stop, or it would later pass for the user's own edit.
    const std::stop_token stop = by == By::User ? m_run.control.stopToken() : std::stop_token();
    const Result<QList<FileChange>> first = co_await inWorker([&]() -> Result<QList<FileChange>> {
        if (scope == Touches::NamedFile)
            m_scanner.scanPath(file);
        else if (const Result<> scanned = m_scanner.scanAll(stop); !scanned)
            return failure(scanned.error());
        return m_scanner.takeChanges();
    });
    if (first)
        record(by, *first);
    while (first && m_scanner.hasQueued() && !stop.stop_requested())
        record(by, co_await inWorker([this] { return m_scanner.takeChanges(); }));

    if (stop.stop_requested())
        m_run.control.haltIfStopped();
    if (!first)
        throw Halt(RunStatus::Failed, StopCause::Storage, first.error());
}

static QString changeName(const FileChange &change)
{
    if (change.state.kind == FileState::Kind::Absent)
        return "deleted";
    return change.kindBefore == FileState::Kind::Absent ? QString("added") : QString("changed");
}

void Snapshots::record(By by, const QList<FileChange> &changes)
{
    if (changes.isEmpty())
        return;
    QJsonObject data{{"by", by == By::Agent ? QString("agent") : QString("user")}, {"count", changes.size()}};
    if (by == By::Agent) {
        QJsonArray listed;
        for (const FileChange &change : changes) {
            const bool gone = change.state.kind == FileState::Kind::Absent;
            listed.append(QJsonObject{{"path", change.path},
                                      {"change", changeName(change)},
                                      {"kind", nameOf(gone ? change.kindBefore : change.state.kind)}});
        }
        data["changes"] = listed;
    }
    m_run.log.writer().appendFiles(data, changes);
}

} // namespace reins
