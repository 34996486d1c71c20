#include "ui/workspace/Draft.h"

#include "journal/Locks.h"
#include "util/Tr.h"

#include <QCborMap>
#include <QCborValue>
#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QUuid>

namespace reins {

DraftFile::DraftFile(const QString &path)
    : m_path(path)
    , m_lock(path + ".lock")
{
}

std::shared_ptr<DraftFile> DraftFile::newIn(const QString &folder)
{
    return std::make_shared<DraftFile>(folder + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".draft");
}

QList<DraftFile::Abandoned> DraftFile::claimAbandoned(const QString &folder)
{
    QList<Abandoned> abandoned;
    for (const QFileInfo &stored : QDir(folder).entryInfoList({"*.draft"}, QDir::Files)) {
        const auto place = std::make_shared<DraftFile>(stored.filePath());
        if (!takeLock(place->m_lock))
            continue;
        if (const std::optional<Draft> draft = place->read())
            abandoned.append({place, *draft});
    }
    return abandoned;
}

Result<> DraftFile::write(const Draft &draft)
{
    const DiskFile::Version &version = draft.version;
    const QCborMap fields{
        {QString("folder"), draft.file.folder},
        {QString("path"), draft.file.relativePath},
        {QString("hash"), version.hash},
        {QString("size"), version.size},
        {QString("bom"),
         QString::fromLatin1(version.bom ? QStringConverter::nameForEncoding(*version.bom) : nullptr)},
        {QString("text"), version.text.value_or(QByteArray())}};
    const QByteArray bytes = fields.toCborValue().toCbor();
    QDir().mkpath(QFileInfo(m_path).path());
    if (!m_lock.isLocked() && !takeLock(m_lock))
        return failure(Tr::tr("No file can be made in %1.").arg(QFileInfo(m_path).path()));
    QSaveFile file(m_path);
    if (!file.open(QFile::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
        || file.write(bytes) != bytes.size() || !file.commit())
        return failure(Tr::tr("%1 cannot be written: %2.").arg(m_path, file.errorString()));
    return {};
}

void DraftFile::remove()
{
    QFile::remove(m_path);
    m_lock.unlock();
}

std::optional<Draft> DraftFile::read() const
{
    QFile file(m_path);
    if (!file.open(QFile::ReadOnly))
        return std::nullopt;
    QCborParserError parsed;
    const QCborMap fields = QCborValue::fromCbor(file.readAll(), &parsed).toMap();
    const auto field = [&fields](const QString &name) { return fields.value(name); };
    if (parsed.error != QCborError::NoError || !field("text").isByteArray())
        return std::nullopt;
    return Draft{.file = {field("folder").toString(), field("path").toString()},
                 .version = {.hash = field("hash").toByteArray(),
                             .size = field("size").toInteger(),
                             .bom = QStringConverter::encodingForName(qPrintable(field("bom").toString())),
                             .text = field("text").toByteArray()}};
}

} // namespace reins
