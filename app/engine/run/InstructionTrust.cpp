#include "engine/run/InstructionTrust.h"

#include "util/Tr.h"

#include <QDir>

namespace reins {

InstructionTrust::InstructionTrust(const QString &dataFolder)
    : m_folder(dataFolder + "/instructions")
{
}

QString InstructionTrust::markFor(const QByteArray &hash, const QString &verdict) const
{
    return m_folder + '/' + QString::fromLatin1(hash.toHex()) + '.' + verdict;
}

void InstructionTrust::mark(const QByteArray &hash, const QString &verdict) const
{
    if (QFile file(markFor(hash, verdict));
        !file.exists() && (!QDir().mkpath(m_folder) || !file.open(QIODevice::WriteOnly)))
        throw StorageError(
            Tr::tr("%1 cannot be written. Free some disk space, or check its folder's permissions.")
                .arg(file.fileName()));
}

void InstructionTrust::noteWrittenByAgent(const QByteArray &hash) const
{
    mark(hash, "agent");
}

void InstructionTrust::accept(const QByteArray &hash) const
{
    mark(hash, "accepted");
}

bool InstructionTrust::needsReview(const QByteArray &hash, Journal &journal) const
{
    return !QFileInfo::exists(markFor(hash, "accepted"))
           && (QFileInfo::exists(markFor(hash, "agent")) || journal.anyAgentWrote(hash));
}

} // namespace reins
