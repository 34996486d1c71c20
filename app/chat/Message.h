#pragma once

#include "chat/Part.h"
#include "util/TextPage.h"

#include <QList>

#include <functional>
#include <memory>
#include <mutex>

namespace reins {

class JsonWriter;

namespace role {
inline constexpr QLatin1StringView system("system");
inline constexpr QLatin1StringView user("user");
inline constexpr QLatin1StringView assistant("assistant");
inline constexpr QLatin1StringView tool("tool");
/// Of an item in another program's request that is no message, and whose one part is opaque.
inline constexpr QLatin1StringView other("other");
} // namespace role

/// Explains a section in the inspector. It is neither sent nor compared.
struct Origin
{
    /// The template that was filled in, and whose version: "shipped", "user" or "run".
    QString templateName;
    QString templateOwner;
    /// What the section lacks so that the request fits, and why, in a sentence.
    QString leftOut;
    bool edited = false;

    bool operator==(const Origin &) const = default;
    /// Its fields stand beside those of what it explains.
    void writeFields(JsonWriter &json) const;
    static Origin fromJson(const QJsonObject &json);
};

/// A labelled part of a message. The label is for the inspector and is not sent.
struct Section
{
    QString label;
    QString text;
    int tokens = 0;
    /// In the history, the step that added it.
    int step = 0;
    Part part;
    /// Fields that Reins sends back without reading them, such as a thought's signature. They are kept under
    /// the name of their API, since none takes another's.
    QJsonObject provider;
    /// What it costs beside its text: a call's name, a picture, and the reasoning in the provider's fields.
    int hiddenTokens = 0;
    /// Of a result that is a page of a longer text, which may only be cut from its end.
    std::optional<PageSpan> page;
    Origin origin;

    /// Null for any other part.
    [[nodiscard]] const CallPart *call() const { return std::get_if<CallPart>(&part); }
    [[nodiscard]] const PicturePart *picture() const { return std::get_if<PicturePart>(&part); }
    [[nodiscard]] bool isCall() const { return call() != nullptr; }
    /// Its text belongs to the message's content.
    [[nodiscard]] bool isContent() const;
    /// Of a call or a result; empty for any other part.
    [[nodiscard]] QString callId() const;
    /// Its text, after the tool's name if it is a call.
    [[nodiscard]] QString readableText() const;

    bool operator==(const Section &other) const;
    void writeFields(JsonWriter &json) const;
    static Section fromJson(const QJsonObject &json);
};

/// One chat message. It never changes, and copies share its bytes and token count, so a long history costs
/// nothing to send again.
class Message
{
public:
    Message(QString role, QList<Section> sections);

    [[nodiscard]] const QString &role() const { return m_data->role; }
    [[nodiscard]] const QList<Section> &sections() const { return m_data->sections; }
    /// The sections that are text, with a blank line between them.
    [[nodiscard]] QString content() const;
    [[nodiscard]] QList<Section> calls() const;
    /// For a tool message, the id of the call that it answers.
    [[nodiscard]] QString answers() const;
    [[nodiscard]] Message withoutProviderFields() const;
    /// Includes what the chat format adds to each message.
    [[nodiscard]] int tokens() const { return m_data->tokens; }
    [[nodiscard]] int pictures() const { return m_data->pictures; }
    using Encoder = QByteArray (*)(const Message &message);
    /// What an encoder makes of the message. It is kept, since every request sends the message again.
    [[nodiscard]] QByteArray encoded(Encoder encoder) const;

    bool operator==(const Message &other) const;
    void writeFields(JsonWriter &json) const;
    static Message fromJson(const QJsonObject &json);

private:
    struct Data
    {
        QString role;
        QList<Section> sections;
        int tokens = 0;
        int pictures = 0;
        std::mutex mutex;
        QList<std::pair<Encoder, QByteArray>> encodings;
    };
    std::shared_ptr<Data> m_data;
};

/// Joins the last message when it has the same role, since local chat templates need roles to alternate.
/// The results of two calls stay apart.
void appendMerged(QList<Message> &messages, const Message &message);

/// `change` gives true if it has changed the section. Messages that stay the same keep their bytes.
void changeSections(QList<Message> &messages, const std::function<bool(const Message &, Section &)> &change);

int totalTokens(const QList<Message> &messages);

/// How many leading messages two lists have in common.
qsizetype sharedLength(const QList<Message> &left, const QList<Message> &right);

} // namespace reins
