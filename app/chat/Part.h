#pragma once

#include "chat/Api.h"

#include <QJsonObject>

#include <variant>

namespace reins {

struct TextPart
{
    bool operator==(const TextPart &) const = default;
};

/// The section's text is a caption for people, and is not sent.
struct PicturePart
{
    /// A web address, or a data: address that holds the picture.
    QString url;
    /// Set for a Picture that the run has stored. The address is then only filled in for sending and showing
    /// it.
    QString id;

    bool operator==(const PicturePart &other) const
    {
        return id == other.id && (!id.isEmpty() || url == other.url);
    }
};

/// The section's text is the arguments.
struct CallPart
{
    QString id;
    QString tool;

    bool operator==(const CallPart &) const = default;
};

/// The section's text is the result, or a piece of it.
struct ResultPart
{
    QString callId;

    bool operator==(const ResultPart &) const = default;
};

/// The section's text is for people to read. What the server wants back is in its provider fields.
struct ReasoningPart
{
    bool operator==(const ReasoningPart &) const = default;
};

/// Something that Reins does not understand. It is sent on as it came, and only in the API that it came in.
struct OpaquePart
{
    Api api = Api::Chat;
    QJsonObject json;

    bool operator==(const OpaquePart &) const = default;
};

/// What a section of a message is to a model server.
using Part = std::variant<TextPart, PicturePart, CallPart, ResultPart, ReasoningPart, OpaquePart>;

/// Plain text, unless it answers a call.
inline Part textOrResult(const QString &callId)
{
    return callId.isEmpty() ? Part() : ResultPart{callId};
}

} // namespace reins
