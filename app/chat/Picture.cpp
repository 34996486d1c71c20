#include "chat/Picture.h"

namespace reins {

QString Picture::caption() const
{
    return QString("%1, %2 × %3").arg(name, QString::number(width), QString::number(height));
}

int Picture::tokens() const
{
    constexpr int pixelsInToken = 750;
    constexpr int framing = 20;
    return framing + (width * height / pixelsInToken);
}

QJsonObject Picture::toJson() const
{
    return {{"id", id}, {"name", name}, {"width", width}, {"height", height}};
}

Picture Picture::fromJson(const QJsonObject &json)
{
    const auto side = [](const QJsonValue &pixels) { return std::clamp(pixels.toInt(), 0, 10'000); };
    return {json["id"].toString(), json["name"].toString(), side(json["width"]), side(json["height"])};
}

QString mediaTypeOfPicture(const QByteArray &bytes)
{
    return bytes.startsWith("\x89PNG") ? QString("image/png") : QString("image/jpeg");
}

QString dataUrlOf(const QByteArray &bytes)
{
    return "data:" + mediaTypeOfPicture(bytes) + ";base64," + QString::fromLatin1(bytes.toBase64());
}

QByteArray bytesOfDataUrl(const QString &url)
{
    return url.startsWith("data:") ? QByteArray::fromBase64(url.section(u',', 1).toLatin1()) : QByteArray();
}

void fillInPictures(QList<Message> &messages, const std::function<QString(const QString &)> &urlOf)
{
    changeSections(messages, [&urlOf](const Message & /*message*/, Section &section) {
        auto *picture = std::get_if<PicturePart>(&section.part);
        if (!picture || picture->id.isEmpty() || !picture->url.isEmpty())
            return false;
        picture->url = urlOf(picture->id);
        return true;
    });
}

qsizetype countPictures(const QList<Message> &messages)
{
    qsizetype count = 0;
    for (const Message &message : messages)
        count += message.pictures();
    return count;
}

} // namespace reins
