#include "util/Redactor.h"

#include "util/Json.h"

#include <QSet>
#include <QUrl>

namespace reins {

constexpr qsizetype indexedLength = 4;
constexpr qsizetype tellingLength = 16;
constexpr qsizetype longSecret = tellingLength * 3 / 2;

static quint64 indexKeyOf(QStringView characters)
{
    quint64 key = 0;
    for (const QChar character : characters.first(indexedLength))
        key = (key << 16) | character.unicode();
    return key;
}

void Redactor::add(const QString &secret, const QString &mark)
{
    const QString inJson = QString::fromUtf8(toJsonText(secret)).sliced(1).chopped(1);
    const QStringList forms{secret,
                            inJson,
                            QString(inJson).replace('/', "\\/"),
                            QString::fromLatin1(QUrl::toPercentEncoding(secret)),
                            QString::fromLatin1(secret.toUtf8()),
                            secret.split(QString(), Qt::SkipEmptyParts).join(QChar::Null)};
    for (const QString &form : forms) {
        if (secret.size() < indexedLength || m_marks.contains(form))
            continue;
        m_marks.insert(form, mark);
        m_index.insert(indexKeyOf(form), form);
        m_endings.insert(indexKeyOf(form.last(indexedLength)), form);
        if (form.size() > tellingLength)
            m_index.insert(indexKeyOf(form.last(tellingLength)), form);
    }
}

/// Search results and long outputs are cut wherever their limit falls.
static void replaceCutOff(QString &text, const QString &secret, const QString &mark)
{
    if (secret.size() < longSecret || secret.contains(QChar::Null))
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

void Redactor::replaceBesideEllipses(QString &text) const
{
    constexpr qsizetype shortestPiece = 5;
    const auto markOf = [this](const QStringList &forms, const auto &fits) {
        const auto form = std::ranges::find_if(forms, fits);
        return form == forms.end() ? QString() : m_marks[*form];
    };
    for (qsizetype at = text.indexOf(u'…'); at >= 0; at = text.indexOf(u'…', at + 1)) {
        for (qsizetype length = std::min(longSecret, at); length >= shortestPiece; --length) {
            const QStringView piece = QStringView(text).sliced(at - length, length);
            const QString mark = markOf(m_index.values(indexKeyOf(piece)),
                                        [piece](const QString &form) { return form.startsWith(piece); });
            if (!mark.isEmpty()) {
                text.replace(at - length, length, mark);
                at += mark.size() - length;
                break;
            }
        }
        for (qsizetype length = std::min(longSecret, text.size() - at - 1); length >= shortestPiece;
             --length) {
            const QStringView piece = QStringView(text).sliced(at + 1, length);
            const QString mark = markOf(m_endings.values(indexKeyOf(piece.last(indexedLength))),
                                        [piece](const QString &form) { return form.endsWith(piece); });
            if (!mark.isEmpty()) {
                text.replace(at + 1, length, mark);
                break;
            }
        }
    }
}

QString Redactor::text(QString text) const
{
    QSet<quint64> met;
    QStringList forms;
    for (qsizetype at = 0; !m_index.isEmpty() && at + indexedLength <= text.size(); ++at) {
        if (const quint64 key = indexKeyOf(QStringView(text).sliced(at));
            m_index.contains(key) && !met.contains(key)) {
            met.insert(key);
            forms += m_index.values(key);
        }
    }
    // One may be part of another.
    std::ranges::sort(forms, std::greater(), &QString::size);
    for (const QString &form : std::as_const(forms))
        text.replace(form, m_marks[form]);
    for (const QString &form : std::as_const(forms))
        replaceCutOff(text, form, m_marks[form]);
    if (!m_marks.isEmpty())
        replaceBesideEllipses(text);
    for (const Rule &rule : m_rules)
        text = rule(text);
    return text;
}

QByteArray Redactor::bytes(const QByteArray &bytes) const
{
    return text(QString::fromLatin1(bytes)).toLatin1();
}

QJsonObject Redactor::object(const QJsonObject &object) const
{
    return m_marks.isEmpty() && m_rules.isEmpty() ? object : changed(object).value_or(object).toObject();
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
