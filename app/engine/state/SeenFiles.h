#pragma once

#include "agent/KnownFile.h"
#include "events/Event.h"
#include "util/TextPage.h"

#include <QHash>
#include <QMap>
#include <QSet>

namespace reins {

/// Which version of each file the agent has seen, and which of its lines.
class SeenFiles
{
public:
    void see(const Event &event);
    /// Without the content.
    [[nodiscard]] KnownFile of(const QString &path) const;

private:
    struct Seen
    {
        QByteArray version;
        /// The last line of each page, by its first. Empty once all is seen.
        QMap<qint64, qint64> pages;
        qint64 firstUnseenLine = 0;
        bool isOwn = false;
    };
    struct Read
    {
        QByteArray version;
        PageSpan page;
    };

    void seeResult(const QJsonValue &data, bool hasMarks);
    void show(const Read &read);

    QHash<QString, Seen> m_files;
    /// A page counts only once the model has had it, and only as far as it fitted the prompt.
    QList<Read> m_notYetShown;
    QSet<QString> m_withSecrets;
};

} // namespace reins
