#include "llm/SentForm.h"

#include "chat/Picture.h"
#include "util/Json.h"
#include "util/Sha256.h"

namespace reins {

/// Empty for a message with no fields of the server's.
static QString digestOfReasoning(const Message &message)
{
    QByteArray fields;
    for (const Section &section : message.sections())
        fields += section.provider.isEmpty() ? QByteArray() : toJsonText(section.provider);
    return fields.isEmpty() ? QString() : QString::fromLatin1(Sha256::of(fields).toHex().left(16));
}

QString digestOfLastReasoning(const ChatRequest &request)
{
    QString digest;
    for (auto message = request.messages.crbegin(); digest.isEmpty() && message != request.messages.crend();
         ++message)
        digest = digestOfReasoning(*message);
    return digest;
}

static void dropStaleReasoning(ChatRequest &request)
{
    const auto last = std::ranges::find(request.messages.rbegin(), request.messages.rend(),
                                        request.dialect.staleReasoning, digestOfReasoning);
    std::transform(last, request.messages.rend(), last, std::mem_fn(&Message::withoutProviderFields));
}

static void replaceUnsentPictures(ChatRequest &request)
{
    // Providers limit the size of a request. Old pictures go ten at a time, since each change breaks the
    // cache.
    constexpr qsizetype mostPictures = 20;
    constexpr qsizetype block = 10;
    const qsizetype count = countPictures(request.messages);
    if (count == 0)
        return;
    qsizetype tooOld = (std::max<qsizetype>(count - mostPictures, 0) + block - 1) / block * block;
    changeSections(request.messages, [&](const Message &message, Section &section) {
        const PicturePart *picture = section.picture();
        if (!picture || (tooOld-- <= 0 && request.dialect.pictures && !picture->url.isEmpty()))
            return false;
        section.text = (request.dialect.pictures
                            ? QString("[The picture %1 is no longer shown.]")
                            : QString("[The picture %1 is left out, since you cannot see pictures.]"))
                           .arg(section.text);
        section.part = textOrResult(message.answers());
        return true;
    });
}

ChatRequest sentForm(ChatRequest request)
{
    if (!request.foreignFields.isEmpty())
        return request;
    const Dialect &dialect = request.dialect;
    if (!dialect.refusedTools.isEmpty())
        request.tools.removeIf(
            [&dialect](const Tool &tool) { return dialect.refusedTools.contains(tool.name); });
    if (!dialect.staleReasoning.isEmpty())
        dropStaleReasoning(request);
    replaceUnsentPictures(request);
    if (dialect.effortForm == EffortForm::Refused)
        request.effort.reset();
    else if (request.effort == Effort::None && !dialect.canSkipReasoning)
        request.effort = Effort::Low;
    return request;
}

} // namespace reins
