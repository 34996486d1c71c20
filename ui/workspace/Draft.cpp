#include "ui/workspace/Draft.h"

#include "journal/Locks.h"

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

void DraftFile::write(const Draft &draft)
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
    QSaveFile file(m_path);
    const bool written = (m_lock.isLocked() || takeLock(m_lock)) && file.open(QFile::WriteOnly)
                         && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
                         && file.write(bytes) == bytes.size() && file.commit();
    if (!written)
        qWarning("Unsaved edits cannot be kept in %s: %s", qUtf8Printable(m_path),
                 qUtf8Printable(file.errorString()));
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
