#include "cli/RequestText.h"

#include "core/Tr.h"

#include <QLocale>

namespace reins::cli {

static QString messageDivider(const ChatRequest &request)
{
    qsizetype longest = 4;
    for (const Message &message : request.messages) {
        qsizetype row = 0;
        for (const QChar character : message.content()) {
            row = character == '=' ? row + 1 : 0;
            longest = std::max(longest, row);
        }
    }
    return QString(longest + 1, '=') + ' ';
}

QString requestToText(const ChatRequest &request)
{
    const QString divider = messageDivider(request);
    const QString help = Tr::tr("Save and close to send this request. The edit lasts for this request only.\n"
                                "Each message starts with a line of %1 equals signs, a space and its role.\n"
                                "To pause the run, leave the editor with an error (:cq in Vim).")
                             .arg(divider.size() - 1);
    const QString temperature =
        request.temperature ? QString::number(*request.temperature, 'g', QLocale::FloatingPointShortest)
                            : QString("default");
    QString text = "# " + help.split('\n').join("\n# ") + "\nmodel: " + request.model
                   + "\ntemperature: " + temperature + "\n\n";
    for (const Message &message : request.messages)
        text += divider + message.role() + '\n' + message.content() + '\n';
    return text;
}

static Result<> readRequestParameter(const QString &line, ChatRequest &request)
{
    if (line.isEmpty() || line.startsWith('#'))
        return {};
    const QString name = line.section(':', 0, 0).trimmed();
    const QString value = line.section(':', 1).trimmed();
    if (name == "model" && !value.isEmpty()) {
        request.model = value;
        return {};
    }
    if (name != "temperature")
        return failure(
            Tr::tr("\"%1\" is not a model, a temperature or the start of a message.").arg(line.left(60)));
    request.temperature.reset();
    if (value.isEmpty() || value == "default")
        return {};
    bool isNumber = false;
    request.temperature = value.toDouble(&isNumber);
    if (isNumber && *request.temperature >= 0 && *request.temperature <= 2)
        return {};
    return failure(Tr::tr("The temperature is \"%1\". Give a number from 0 to 2, or default.").arg(value));
}

Result<ChatRequest> requestFromText(const QString &text, const ChatRequest &original)
{
    QString body = text;
    if (body.section('\n', 0, 0).endsWith('\r'))
        body.replace("\r\n", "\n");
    if (body.endsWith('\n'))
        body.chop(1);
    const QStringList parts = ('\n' + body).split('\n' + messageDivider(original));

    ChatRequest request = original;
    for (const QString &line : parts.first().split('\n')) {
        if (const Result<> read = readRequestParameter(line.trimmed(), request); !read)
            return failure(read.error());
    }
    QHash<std::pair<QString, QString>, QList<Section>> untouched;
    for (const Message &message : original.messages)
        untouched.insert({message.role(), message.content()}, message.sections());
    request.messages.clear();
    for (const QString &part : parts.sliced(1)) {
        const QString speaker = part.section('\n', 0, 0).trimmed().toLower();
        const QString content = part.section('\n', 1);
        if (speaker != role::system && speaker != role::user && speaker != role::assistant)
            return failure(
                Tr::tr("\"%1\" is not a role. Use system, user or assistant.").arg(speaker.left(60)));
        request.messages.append(Message(speaker, untouched.value({speaker, content}, {{"edited", content}})));
    }
    if (request.messages.isEmpty())
        return failure(Tr::tr("The request has no messages left."));
    return request;
}

} // namespace reins::cli
