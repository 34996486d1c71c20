#include "journal/StoredEvent.h"

#include "journal/Database.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins {

StoredJson::StoredJson(const QJsonObject &object)
{
    if (!object.isEmpty()) {
        m_text = toJsonText(object);
        m_text.squeeze();
    }
}

StoredJson StoredJson::ofText(QByteArray text)
{
    StoredJson json;
    json.m_text = std::move(text);
    return json;
}

QJsonObject StoredJson::object() const
{
    const QJsonDocument document = QJsonDocument::fromJson(m_text);
    if (!document.isObject())
        throw StorageError(
            Tr::tr("An event in the journal is missing or damaged. Restore it from a backup."));
    return document.object();
}

} // namespace reins
