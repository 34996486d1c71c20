#pragma once

#include <QHash>
#include <QJsonObject>

#include <functional>
#include <optional>

namespace reins {

/// Puts a mark in the place of each secret.
class Redactor
{
public:
    using Rule = std::function<QString(const QString &text)>;

    /// It is found as it is, as JSON or an address would quote it, as UTF-16 that was read as bytes, and with
    /// one end cut off if it is long or an ellipsis shows the cut. One of under 4 characters is passed over.
    void add(const QString &secret, const QString &mark);
    /// For a secret that is known by its form or by what stands beside it. Rules come after the others.
    void addRule(Rule rule) { m_rules.append(std::move(rule)); }

    [[nodiscard]] QString text(QString text) const;
    /// Every other byte stays, whatever the encoding.
    [[nodiscard]] QByteArray bytes(const QByteArray &bytes) const;
    /// In its keys too.
    [[nodiscard]] QJsonObject object(const QJsonObject &object) const;

private:
    void replaceBesideEllipses(QString &text) const;
    /// Nothing if it holds no secret, which spares a copy.
    [[nodiscard]] std::optional<QJsonValue> changed(const QJsonValue &value) const;

    /// Their marks, by each form of the secrets.
    QHash<QString, QString> m_marks;
    /// The forms by a few characters of either end, so that a text is read once however many there are.
    QMultiHash<quint64, QString> m_index;
    /// The same by their last few characters.
    QMultiHash<quint64, QString> m_endings;
    QList<Rule> m_rules;
};

} // namespace reins
