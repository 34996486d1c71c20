#include "util/Redactor.h"

#include "util/Json.h"

#include <QUrl>

namespace reins {

void Redactor::add(const QString &secret, const QString &mark)
{
    const QString inJson = QString::fromUtf8(toJsonText(secret)).sliced(1).chopped(1);
    QStringList forms{secret, inJson, QString(inJson).replace('/', "\\/"),
                      QString::fromLatin1(QUrl::toPercentEncoding(secret))};
    forms.removeDuplicates();
    forms.removeAll(QString());
    for (const QString &form : std::as_const(forms)) {
        const auto shorter = std::ranges::find_if(
            m_secrets, [&form](const auto &known) { return known.first.size() < form.size(); });
        m_secrets.insert(shorter, {form, mark});
    }
}

QString Redactor::text(QString text) const
{
    for (const auto &[secret, mark] : m_secrets)
        text.replace(secret, mark);
    return text;
}

QByteArray Redactor::bytes(QByteArray bytes) const
{
    for (const auto &[secret, mark] : m_secrets)
        bytes.replace(secret.toUtf8(), mark.toUtf8());
    return bytes;
}

QJsonObject Redactor::object(const QJsonObject &object) const
{
    if (m_secrets.isEmpty())
        return object;
    QJsonObject clean;
    for (auto member = object.begin(); member != object.end(); ++member)
        clean.insert(text(member.key()), value(*member));
    return clean;
}

QJsonValue Redactor::value(const QJsonValue &value) const
{
    if (value.isString())
        return text(value.toString());
    if (value.isObject())
        return object(value.toObject());
    if (!value.isArray())
        return value;
    QJsonArray clean;
    for (const QJsonValue item : value.toArray())
        clean.append(this->value(item));
    return clean;
}

} // namespace reins
