#pragma once

#include <QJsonObject>

namespace reins {

/// Puts a mark in the place of each secret, as it is or as JSON or an address would quote it.
class Redactor
{
public:
    void add(const QString &secret, const QString &mark);

    [[nodiscard]] QString text(QString text) const;
    [[nodiscard]] QByteArray bytes(QByteArray bytes) const;
    /// In its keys too.
    [[nodiscard]] QJsonObject object(const QJsonObject &object) const;

private:
    [[nodiscard]] QJsonValue value(const QJsonValue &value) const;

    /// Each with its mark. The longest come first, since one may be part of another.
    QList<std::pair<QString, QString>> m_secrets;
};

} // namespace reins
