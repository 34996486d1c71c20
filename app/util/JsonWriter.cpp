#include "util/JsonWriter.h"

#include "util/Json.h"

#include <QJsonDocument>

#include <algorithm>

namespace reins {

static bool isPlainInJson(QChar character)
{
    return character >= u' ' && character.unicode() < 0x80 && character != u'"' && character != u'\\';
}

void appendJsonString(std::string &text, QStringView string)
{
    const size_t start = text.size();
    text += '"';
    for (const QChar character : string) {
        if (isPlainInJson(character)) {
            text += character.toLatin1();
        } else if (character == u'\n') {
            text += "\\n";
        } else if (character == u'"' || character == u'\\') {
            (text += '\\') += character.toLatin1();
        } else {
            // Qt knows the other escapes, and what to do with half of a surrogate pair.
            text.resize(start);
            text += toJsonText(string.toString()).toStdString();
            return;
        }
    }
    text += '"';
}

void appendJsonValue(std::string &text, const QJsonValue &value)
{
    if (value.isString()) {
        appendJsonString(text, value.toString());
    } else {
        const QByteArray written = toJsonText(value);
        text.append(written.constData(), size_t(written.size()));
    }
}

JsonWriter::JsonWriter()
{
    constexpr size_t usualLength = 512;
    m_members.reserve(usualLength);
}

void JsonWriter::appendTo(std::string &text) const
{
    const auto keyOf = [this](const Span &span) {
        return std::string_view(m_members).substr(span.start + 1, span.valueStart - span.start - 3);
    };
    auto spans = m_spans;
    std::ranges::sort(spans, {}, [&keyOf](const Span &span) { return std::pair(keyOf(span), span.start); });
    text += '{';
    for (const Span *span = spans.cbegin(); span != spans.cend(); ++span) {
        const bool isLast = span + 1 == spans.cend();
        if (isLast || keyOf(*span) != keyOf(span[1]))
            text.append(m_members, span->start, span->end - span->start).append(isLast ? "" : ",");
    }
    text += '}';
}

QByteArray JsonWriter::text() const
{
    std::string text;
    text.reserve(m_members.size() + size_t(m_spans.size()) + 2);
    appendTo(text);
    return QByteArray::fromStdString(text);
}

QJsonValue parseWrittenJson(QByteArrayView text)
{
    return QJsonDocument::fromJson(QByteArray("[").append(text).append(']'))[0];
}

} // namespace reins
