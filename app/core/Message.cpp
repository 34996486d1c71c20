#include "core/Message.h"

#include "core/Json.h"

#include <algorithm>

namespace reins {

static QString joinSections(const QList<Section> &sections)
{
    QStringList texts;
    for (const Section &section : sections) {
        if (!section.text.isEmpty())
            texts.append(section.text);
    }
    return texts.join("\n\n");
}

QJsonObject Section::toJson() const
{
    QJsonObject json{{"label", label}, {"text", text}, {"tokens", tokens}};
    if (step > 0)
        json["step"] = step;
    return json;
}

Section Section::fromJson(const QJsonObject &json)
{
    return {json["label"].toString(), json["text"].toString(), json["tokens"].toInt(), json["step"].toInt()};
}

Message::Message(QString role, QList<Section> sections)
{
    // Three tokens frame a message. One more for each section stands for the role and the blank lines.
    int tokens = 3;
    for (const Section &section : std::as_const(sections))
        tokens += section.tokens + 1;
    QByteArray wire = OrderedJson().add("role", role).add("content", joinSections(sections)).text();
    m_data =
        std::make_shared<const Data>(Data{std::move(role), std::move(sections), std::move(wire), tokens});
}

QString Message::content() const
{
    return joinSections(sections());
}

bool Message::operator==(const Message &other) const
{
    return m_data == other.m_data || (role() == other.role() && sections() == other.sections());
}

QJsonObject Message::toJson() const
{
    return {{"role", role()}, {"sections", toJsonArray(sections())}};
}

Message Message::fromJson(const QJsonObject &json)
{
    return {json["role"].toString(), fromJsonArray<Section>(json["sections"])};
}

void appendMerged(QList<Message> &messages, const Message &message)
{
    if (!messages.isEmpty() && messages.constLast().role() == message.role())
        messages.last() = Message(message.role(), messages.constLast().sections() + message.sections());
    else
        messages.append(message);
}

int totalTokens(const QList<Message> &messages)
{
    int tokens = 0;
    for (const Message &message : messages)
        tokens += message.tokens();
    return tokens;
}

qsizetype sharedLength(const QList<Message> &left, const QList<Message> &right)
{
    return std::ranges::mismatch(left, right).in1 - left.begin();
}

} // namespace reins
