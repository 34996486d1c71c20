#pragma once

#include "engine/run/RunContext.h"
#include "util/Redactor.h"
#include "workspace/NamedFile.h"
#include "workspace/SecretSearch.h"

#include <QDeadlineTimer>

#include <mutex>

namespace reins {

/// Keeps the workspace's secrets, and the keys that Reins knows, out of what commands give back.
class SecretGuard
{
public:
    explicit SecretGuard(RunContext &run);

    /// Looks for secret files, unless it has just done so and need not look `surely`. The pause is in
    /// proportion to how long a search takes, so that a large workspace does not slow every command down.
    Task<> update(bool surely);
    /// The same, as surely as this command needs it.
    Task<> updateBefore(const Command &command, const NamedFile &file);
    /// Those of the files, and the keys.
    [[nodiscard]] QList<Secret> known() const { return allOf(m_known.files) + m_known.keys; }

    /// `file` is the one that the command named, if any.
    void hideIn(ResultEvent &event, const QString &file) const;
    [[nodiscard]] QString hide(const QString &text) const { return m_known.redactor.text(text); }
    [[nodiscard]] QJsonObject hide(const QJsonObject &json) const { return m_known.redactor.object(json); }
    /// For those that a program sends with its calls. They are hidden from the next update() on.
    void addKeys(const QStringList &keys);

private:
    struct Knowledge
    {
        FileSecrets files;
        QList<Secret> keys;
        QStringList revealed;
        Redactor redactor;
    };

    /// On a worker thread.
    Knowledge search(const QStringList &revealed, const FileSecrets &earlier);

    RunContext &m_run;
    QList<Secret> m_keys;
    Knowledge m_known;
    QDeadlineTimer m_nextSearch;
    bool m_hasReadHistory;
    /// The branches of a plan search side by side. It guards what follows.
    std::mutex m_mutex;
    std::optional<SecretSearch> m_search;
    Knowledge m_latest;
    bool m_hasNewKeys = false;
};

/// Those of every version of a secret file in a run's snapshots.
FileSecrets secretsInSnapshots(Journal &journal, const QString &run);
/// For showing the files of runs. It knows their secret files, past and present, and the environment, but
/// leaves what their agents spelt out.
QFuture<Result<Redactor>> redactorOfRuns(Engine &engine, const QStringList &runs);

} // namespace reins
