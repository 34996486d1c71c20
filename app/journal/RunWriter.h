#pragma once

#include "journal/BodyChain.h"
#include "journal/Journal.h"
#include "journal/StoredRequest.h"

namespace reins {

/// Appends to one run. There is one at a time for a run, over all processes; making a second throws
/// StorageError, as every other failure does.
class RunWriter
{
public:
    using Listener = std::function<void(const Event &)>;

    /// The run is made if it is new.
    RunWriter(Journal &journal, const RunSummary &run, Listener listener);

    /// The step that further events belong to.
    void setStep(int step) { m_step = step; }
    [[nodiscard]] int step() const { return m_step; }

    /// The event outlasts a crash of the program.
    Event append(EventPayload payload, const EffectKey &effect = {}, const QJsonObject &detail = {});
    /// The event, and all before it, outlast a loss of power too.
    Event appendSynced(EventPayload payload, const EffectKey &effect = {});
    /// For a RequestEvent or a RequestEditedEvent. `body` is for another program's request, as that sent it.
    Event appendRequest(EventPayload payload, const EffectKey &effect, const ChatRequest &request,
                        const QByteArray &body = {});
    Event appendFiles(const FilesEvent &files, const QList<FileChange> &changes,
                      const EffectKey &effect = {});

    /// Gives the title to show, which is the run's name if the user has given it one.
    QString saveSummary(const RunSummary &run);

private:
    void insert(Event &event, const QJsonObject &detail = {});
    Event announce(Event event);

    Database &m_database;
    ContentStore &m_contents;
    std::unique_ptr<QLockFile> m_lock;
    Listener m_listener;
    QString m_run;
    qint64 m_row = 0;
    qint64 m_seq = 0;
    int m_step = 1;
    RequestChain m_requests;
    /// By purpose.
    QHash<QString, BodyChain> m_bodies;
};

} // namespace reins
