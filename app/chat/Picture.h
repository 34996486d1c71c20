#pragma once

#include "chat/Message.h"

namespace reins {

/// A picture that is ready for any model: upright, small enough, and a PNG or a JPEG.
struct Picture
{
    /// Such as "chart.png, 800 × 600".
    [[nodiscard]] QString caption() const;
    /// By Anthropic's rule, which gives about the most of any provider's.
    [[nodiscard]] int tokens() const;

    bool operator==(const Picture &other) const { return id == other.id && name == other.name; }
    /// Without the bytes, which a run stores once, in a Picture event.
    [[nodiscard]] QJsonObject toJson() const;
    static Picture fromJson(const QJsonObject &json);

    /// The SHA-256 of its bytes, in hexadecimal.
    QString id;
    QString name;
    int width = 0;
    int height = 0;
    QByteArray bytes;
};

/// "image/png" or "image/jpeg".
QString mediaTypeOfPicture(const QByteArray &bytes);
QString dataUrlOf(const QByteArray &bytes);
/// Empty for any other address.
QByteArray bytesOfDataUrl(const QString &url);

/// Gives each stored picture its data: address. `urlOf` takes an id.
void fillInPictures(QList<Message> &messages, const std::function<QString(const QString &)> &urlOf);
qsizetype countPictures(const QList<Message> &messages);

} // namespace reins
