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
        if (std::ranges::find(m_secrets, form, &std::pair<QString, QString>::first) != m_secrets.end())
            continue;
        const auto shorter = std::ranges::find_if(
            m_secrets, [&form](const auto &known) { return known.first.size() < form.size(); });
        m_secrets.insert(shorter, {form, mark});
    }
}

/// Search results and long outputs are cut wherever their limit falls.
static void replaceCutOff(QString &text, const QString &secret, const QString &mark)
{
    constexpr qsizetype tellingLength = 16;
    if (secret.size() < 24)
        return;
    for (const qsizetype from : {qsizetype{0}, secret.size() - tellingLength}) {
        const QStringView end = QStringView(secret).sliced(from, tellingLength);
        for (qsizetype at = text.indexOf(end); at >= 0; at = text.indexOf(end, at + mark.size())) {
            qsizetype first = from;
            for (; first > 0 && at > 0 && text.at(at - 1) == secret.at(first - 1); --at)
                --first;
            const QStringView rest = QStringView(text).sliced(at);
            text.replace(
                at, std::ranges::mismatch(rest, QStringView(secret).sliced(first)).in1 - rest.begin(), mark);
        }
    }
}

QString Redactor::text(QString text) const
{
    for (const auto &[secret, mark] : m_secrets)
        text.replace(secret, mark);
    for (const auto &[secret, mark] : m_secrets)
        replaceCutOff(text, secret, mark);
    for (const Rule &rule : m_rules)
        text = rule(text);
    return text;
}

QByteArray Redactor::bytes(QByteArray bytes) const
{
    for (const auto &[secret, mark] : m_secrets)
        bytes.replace(secret.toUtf8(), mark.toUtf8());
    for (const Rule &rule : m_rules)
        bytes = rule(QString::fromLatin1(bytes)).toLatin1();
    return bytes;
}

QJsonObject Redactor::object(const QJsonObject &object) const
{
    return m_secrets.isEmpty() && m_rules.isEmpty() ? object : changed(object).value_or(object).toObject();
}

std::optional<QJsonValue> Redactor::changed(const QJsonValue &value) const
{
    if (value.isString() || value.isDouble()) {
        const QString given =
            value.isString() ? value.toString() : QString::number(value.toDouble(), 'g', 16);
        const QString clean = text(given);
        return clean == given ? std::nullopt : std::optional<QJsonValue>(clean);
    }
    bool any = false;
    if (value.isObject()) {
        const QJsonObject given = value.toObject();
        QJsonObject clean = given;
        for (auto member = given.begin(); member != given.end(); ++member) {
            const QString key = text(member.key());
            if (const std::optional<QJsonValue> inner = changed(*member); inner || key != member.key()) {
                clean.remove(member.key());
                clean.insert(key, inner.value_or(*member));
                any = true;
            }
        }
        return any ? std::optional<QJsonValue>(clean) : std::nullopt;
    }
    QJsonArray items = value.toArray();
    for (qsizetype i = 0; i < items.size(); ++i) {
        if (const std::optional<QJsonValue> inner = changed(items.at(i))) {
            items.replace(i, *inner);
            any = true;
        }
    }
    return any ? std::optional<QJsonValue>(items) : std::nullopt;
}

} // namespace reins
