#include "recorder/Fingerprint.h"

#include "recorder/Presets.h"
#include "util/Json.h"
#include "util/Sha256.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace reins {

constexpr qsizetype fingerprintHashSize = 32;

static QString withoutVolatileText(const QString &text, QStringList &setAside)
{
    static const QRegularExpression pattern(toStringList(recordingPresets()["volatile_text"]).join(u'|'));
    QString steady;
    qsizetype from = 0;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        steady += text.sliced(from, match.capturedStart() - from) + u'…';
        setAside.append(match.captured());
        from = match.capturedEnd();
    }
    return steady + text.sliced(from);
}

/// With the lines of its strings as lines, so that a diff is short.
static QString linesOfJson(const QString &name, const QJsonValue &value)
{
    if (!value.isObject() && !value.isArray())
        return name + ": " + toDisplayText(value) + u'\n';
    QString lines;
    const QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member)
        lines += linesOfJson(name + u'.' + member.key(), *member);
    for (const QJsonValue item : value.toArray())
        lines += linesOfJson(name, item);
    return lines;
}

static QString wordsOfMessage(const Message &message)
{
    QString text = u'[' + message.role() + "]\n";
    for (const Section &section : message.sections()) {
        if (const auto *opaque = std::get_if<OpaquePart>(&section.part))
            text += linesOfJson(section.label, opaque->json);
        else if (const PicturePart *picture = section.picture())
            text +=
                "picture " + QString::fromLatin1(Sha256::of(picture->url.toUtf8()).toHex().toUpper()) + u'\n';
        else if (!section.readableText().isEmpty())
            text += section.readableText() + u'\n';
    }
    return text;
}

static QString wordsOfParameters(const ChatRequest &request, const QByteArray &body)
{
    if (request.foreignFields.isEmpty())
        return QString::fromUtf8(body) + u'\n';
    QString text = linesOfJson("api", nameOf(request.dialect.api)) + linesOfJson("model", request.model)
                   + linesOfJson("token limit", request.maxTokens)
                   + linesOfJson("request", QJsonDocument::fromJson(request.foreignFields).object());
    if (request.temperature)
        text += linesOfJson("temperature", *request.temperature);
    for (const Tool &tool : request.tools)
        text += linesOfJson("tool", QJsonDocument::fromJson(tool.definition).object());
    return text;
}

static QByteArray fingerprintPart(const QString &text)
{
    QStringList setAside;
    const QByteArray hash = Sha256::of(withoutVolatileText(text, setAside).toUtf8());
    return hash + setAside.join(u'\n').toUtf8();
}

static QByteArray fingerprintOfMessage(const Message &message)
{
    return fingerprintPart(wordsOfMessage(message));
}

Fingerprint::Fingerprint(const ChatRequest &request, const QByteArray &body)
    : m_parts{fingerprintPart(wordsOfParameters(request, body))}
{
    for (const Message &message : request.messages)
        m_parts.append(message.encoded(fingerprintOfMessage));
}

bool Fingerprint::matches(const Fingerprint &other) const
{
    return m_parts.size() == other.m_parts.size() && likeness(other) == m_parts.size();
}

qsizetype Fingerprint::likeness(const Fingerprint &other) const
{
    qsizetype alike = 0;
    for (qsizetype place = 0; place < std::min(m_parts.size(), other.m_parts.size()); ++place)
        alike += m_parts[place].startsWith(QByteArrayView(other.m_parts[place]).first(fingerprintHashSize))
                     ? 1
                     : 0;
    return alike;
}

qsizetype Fingerprint::sharedVolatileText(const Fingerprint &other) const
{
    qsizetype shared = 0;
    for (qsizetype place = 0; place < std::min(m_parts.size(), other.m_parts.size()); ++place) {
        const QByteArrayList ours = m_parts[place].sliced(fingerprintHashSize).split('\n');
        const QByteArrayList theirs = other.m_parts[place].sliced(fingerprintHashSize).split('\n');
        for (qsizetype piece = 0; piece < ours.size(); ++piece)
            shared += ours[piece] == theirs.value(piece) ? 1 : 0;
    }
    return shared;
}

QString steadyTextOf(const ChatRequest &request, const QByteArray &body)
{
    QStringList setAside;
    QString text = withoutVolatileText(wordsOfParameters(request, body), setAside);
    for (const Message &message : request.messages)
        text += withoutVolatileText(wordsOfMessage(message), setAside);
    return text;
}

} // namespace reins
