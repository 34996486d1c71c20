#pragma once

#include "events/Hold.h"

#include <QHash>
#include <QSet>

namespace reins {

/// The requests of one run that wait for the user, and the edits made to those of any run. An edit is tied to
/// the request and not to its hold, so it outlasts a stop and a resume too. Keys are requestKey()'s.
class HeldRequests
{
public:
    void setRun(const QString &run);
    /// Picks out the run's requests.
    void setHolds(const QList<Hold> &holds);

    /// Null when that request is not held.
    [[nodiscard]] const Hold *find(const QString &key) const;
    /// The request of a hold that find() gave, before the user's edit.
    [[nodiscard]] static const ChatRequest &proposalOf(const Hold &hold)
    {
        return std::get<HeldRequest>(hold.subject).exchange.original;
    }
    /// Empty when none is held.
    [[nodiscard]] QString oldestKey() const;
    [[nodiscard]] QSet<QString> keys() const;

    void edit(const QString &key, const ChatRequest &request);
    void dropEdit(const QString &key);
    /// Unset while the request is as proposed.
    [[nodiscard]] std::optional<ChatRequest> editOf(const QString &key) const;

    /// The hold no longer counts, even if setHolds() names it again before the engine has released it.
    void markSent(qint64 hold);

private:
    struct Edit
    {
        ChatRequest proposed;
        ChatRequest edited;
    };

    void carryEditOver(const Hold &hold);

    QString m_run;
    QList<Hold> m_holds;
    QSet<qint64> m_sent;
    /// Holds whose earlier edit has been put in place, so that Revert lasts.
    QSet<qint64> m_offered;
    QHash<std::pair<QString, QString>, Edit> m_edits;
};

} // namespace reins
