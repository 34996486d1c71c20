#include "chat/Message.h"

#include "util/Json.h"
#include "util/JsonWriter.h"
#include "util/Visit.h"

#include <algorithm>

namespace reins {

void Origin::writeFields(JsonWriter &json) const
{
    if (!templateName.isEmpty()) {
        json.add("template", templateName);
        json.add("template_owner", templateOwner);
    }
    json.addIfSet("left_out", leftOut);
    json.addIfSet("edited", edited);
}

Origin Origin::fromJson(const QJsonObject &json)
{
    return {.templateName = json["template"].toString(),
            .templateOwner = json["template_owner"].toString(),
            .leftOut = json["left_out"].toString(),
            .edited = json["edited"].toBool()};
}

bool Section::isContent() const
{
    return std::holds_alternative<TextPart>(part) || std::holds_alternative<ResultPart>(part);
}

QString Section::callId() const
{
    if (const auto *result = std::get_if<ResultPart>(&part))
        return result->callId;
    return isCall() ? call()->id : QString();
}

QString Section::readableText() const
{
    if (picture())
        return "[picture: " + text + ']';
    return isCall() ? QString(call()->tool + ' ' + text) : text;
}

bool Section::operator==(const Section &other) const
{
    return label == other.label && text == other.text && part == other.part && provider == other.provider;
}

static void storePart(const Part &part, JsonWriter &json)
{
    std::visit(Overloaded{[](const TextPart &) {},
                          [&](const PicturePart &picture) {
                              json.add("picture", picture.id.isEmpty() ? picture.url : QString());
                              json.addIfSet("picture_id", picture.id);
                          },
                          [&](const CallPart &call) {
                              json.add("call_id", call.id);
                              json.add("tool", call.tool);
                          },
                          [&](const ResultPart &result) { json.add("call_id", result.callId); },
                          [&](const ReasoningPart &) { json.add("reasoning", true); },
                          [&](const OpaquePart &opaque) {
                              json.add("api", opaque.api);
                              json.add("opaque", opaque.json);
                          }},
               part);
}

static Part storedPart(const QJsonObject &json)
{
    if (json.contains("tool"))
        return CallPart{json["call_id"].toString(), json["tool"].toString()};
    if (json.contains("picture"))
        return PicturePart{json["picture"].toString(), json["picture_id"].toString()};
    if (json.contains("reasoning"))
        return ReasoningPart();
    if (const std::optional<Api> api = enumNamed<Api>(json["api"].toString()))
        return OpaquePart{*api, json["opaque"].toObject()};
    return textOrResult(json["call_id"].toString());
}

void Section::writeFields(JsonWriter &json) const
{
    json.add("label", label);
    json.add("text", text);
    json.add("tokens", tokens);
    json.addIfSet("step", step);
    storePart(part, json);
    json.addIfSet("provider", provider);
    json.addIfSet("hidden_tokens", hiddenTokens);
    json.add("page", page);
    origin.writeFields(json);
}

Section Section::fromJson(const QJsonObject &json)
{
    return {.label = json["label"].toString(),
            .text = json["text"].toString(),
            .tokens = json["tokens"].toInt(),
            .step = json["step"].toInt(),
            .part = storedPart(json),
            .provider = json["provider"].toObject(),
            .hiddenTokens = json["hidden_tokens"].toInt(),
            .page = PageSpan::fromJson(json["page"]),
            .origin = Origin::fromJson(json)};
}

Message::Message(QString role, QList<Section> sections)
    : m_data(std::make_shared<Data>())
{
    // Three tokens frame a message. One more for each section stands for the role and the blank lines.
    m_data->tokens = 3;
    for (const Section &section : std::as_const(sections)) {
        m_data->tokens += section.tokens + section.hiddenTokens + 1;
        m_data->pictures += section.picture() ? 1 : 0;
    }
    m_data->role = std::move(role);
    m_data->sections = std::move(sections);
}

QString Message::content() const
{
    QStringList texts;
    for (const Section &section : sections()) {
        if (section.isContent() && !section.text.isEmpty())
            texts.append(section.text);
    }
    return texts.join("\n\n");
}

QList<Section> Message::calls() const
{
    QList<Section> calls;
    std::ranges::copy_if(sections(), std::back_inserter(calls), &Section::isCall);
    return calls;
}

QString Message::answers() const
{
    return role() == role::tool ? sections().value(0).callId() : QString();
}

Message Message::withoutProviderFields() const
{
    if (std::ranges::all_of(sections(), &QJsonObject::isEmpty, &Section::provider))
        return *this;
    QList<Section> bare = sections();
    for (Section &section : bare) {
        section.provider = {};
        if (section.isContent())
            section.hiddenTokens = 0;
    }
    return {role(), bare};
}

QByteArray Message::encoded(Encoder encoder) const
{
    const std::scoped_lock lock(m_data->mutex);
    for (const auto &[known, bytes] : std::as_const(m_data->encodings)) {
        if (known == encoder)
            return bytes;
    }
    return m_data->encodings.emplace_back(encoder, encoder(*this)).second;
}

bool Message::operator==(const Message &other) const
{
    return m_data == other.m_data || (role() == other.role() && sections() == other.sections());
}

void Message::writeFields(JsonWriter &json) const
{
    json.add("role", role());
    json.add("sections", sections());
}

Message Message::fromJson(const QJsonObject &json)
{
    return {json["role"].toString(), fromJsonArray<Section>(json["sections"])};
}

void appendMerged(QList<Message> &messages, const Message &message)
{
    if (!messages.isEmpty() && messages.constLast().role() == message.role()
        && messages.constLast().answers() == message.answers())
        messages.last() = Message(message.role(), messages.constLast().sections() + message.sections());
    else
        messages.append(message);
}

void changeSections(QList<Message> &messages, const std::function<bool(const Message &, Section &)> &change)
{
    for (Message &message : messages) {
        QList<Section> sections = message.sections();
        bool changed = false;
        for (Section &section : sections)
            changed = change(message, section) || changed;
        if (changed)
            message = Message(message.role(), sections);
    }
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
