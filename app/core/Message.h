#pragma once

#include <QJsonObject>
#include <QList>

#include <memory>

namespace reins {

namespace role {
inline constexpr QLatin1StringView system("system");
inline constexpr QLatin1StringView user("user");
inline constexpr QLatin1StringView assistant("assistant");
} // namespace role

/// A labelled part of a message. The label is for the inspector and is not sent.
struct Section
{
    QString label;
    QString text;
    int tokens = 0;
    /// For a part of the history, the step that added it.
    int step = 0;

    bool operator==(const Section &other) const { return label == other.label && text == other.text; }
    [[nodiscard]] QJsonObject toJson() const;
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
    /// The sections, with a blank line between them.
    [[nodiscard]] QString content() const;
    /// Includes what the chat format adds to each message.
    [[nodiscard]] int tokens() const { return m_data->tokens; }
    /// The message as Chat Completions takes it.
    [[nodiscard]] const QByteArray &wire() const { return m_data->wire; }

    bool operator==(const Message &other) const;
    [[nodiscard]] QJsonObject toJson() const;
    static Message fromJson(const QJsonObject &json);

private:
    struct Data
    {
        QString role;
        QList<Section> sections;
        QByteArray wire;
        int tokens = 0;
    };
    std::shared_ptr<const Data> m_data;
};

/// Joins the last message when it has the same role, since local chat templates need roles to alternate.
void appendMerged(QList<Message> &messages, const Message &message);

int totalTokens(const QList<Message> &messages);

/// How many leading messages two lists have in common.
qsizetype sharedLength(const QList<Message> &left, const QList<Message> &right);

} // namespace reins
