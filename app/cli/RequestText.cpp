#include "cli/RequestText.h"

#include "util/Tr.h"

#include <QLocale>

namespace reins::cli {

constexpr qsizetype pictureIdLength = 12;

static QString messageDivider(const ChatRequest &request)
{
    qsizetype longest = 4;
    const auto measure = [&longest](const QString &text) {
        qsizetype row = 0;
        for (const QChar character : text) {
            row = character == '=' ? row + 1 : 0;
            longest = std::max(longest, row);
        }
    };
    for (const Tool &tool : request.tools)
        measure(tool.description);
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections())
            measure(section.text);
    }
    return QString(longest + 1, '=') + ' ';
}

static QString messageToText(const Message &message, const QString &divider)
{
    QString text =
        divider + (message.role() + ' ' + message.answers()).trimmed() + '\n' + message.content() + '\n';
    for (const Section &section : message.sections()) {
        if (const PicturePart *picture = section.picture(); picture && !picture->id.isEmpty())
            text += divider + "picture " + picture->id.left(pictureIdLength) + '\n' + section.text + '\n';
    }
    for (const Section &section : message.calls())
        text +=
            divider + "call " + section.call()->tool + ' ' + section.callId() + '\n' + section.text + '\n';
    return text;
}

QString requestToText(const ChatRequest &request)
{
    const QString divider = messageDivider(request);
    QString help = Tr::tr("Save and close to send this request.\n"
                          "Each message starts with a line of %1 equals signs, a space and its role.\n"
                          "To pause the run, leave the editor with an error (:cq in Vim).")
                       .arg(divider.size() - 1);
    if (!request.tools.isEmpty()) {
        help +=
            '\n'
            + Tr::tr(
                "\"call NAME ID\" adds a call to the assistant's message, and \"tool ID\" is its result.\n"
                "\"describe NAME\" is the description of a tool. The server's own fields are sent as they "
                "are.");
    }
    const QString temperature =
        request.temperature ? QString::number(*request.temperature, 'g', QLocale::FloatingPointShortest)
                            : QString("default");
    QString text = "# " + help.split('\n').join("\n# ") + "\nmodel: " + request.model
                   + "\ntemperature: " + temperature + "\n\n";
    for (const Tool &tool : request.tools)
        text += divider + "describe " + tool.name + '\n' + tool.description + '\n';
    for (const Message &message : request.messages)
        text += messageToText(message, divider);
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

static std::optional<Section> pictureIn(const ChatRequest &request, const QString &id)
{
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections()) {
            if (section.picture() && !id.isEmpty() && section.picture()->id.startsWith(id))
                return section;
        }
    }
    return std::nullopt;
}

/// Takes what follows one divider: a message, a call or a picture for the last one, or a tool's description.
static Result<> readMessagePart(const QString &part, const ChatRequest &original, ChatRequest &request)
{
    QList<Message> &messages = request.messages;
    const QString heading = part.section('\n', 0, 0).simplified();
    const QString kind = heading.section(' ', 0, 0).toLower();
    Section section{.label = "edited", .text = part.section('\n', 1)};
    if (kind == "describe") {
        const auto tool = std::ranges::find(request.tools, heading.section(' ', 1), &Tool::name);
        if (tool == request.tools.end())
            return failure(Tr::tr("\"%1\" names no tool of this request.").arg(heading.left(60)));
        tool->description = section.text;
    } else if (kind == "picture") {
        const std::optional<Section> picture = pictureIn(original, heading.section(' ', 1));
        if (!picture || messages.isEmpty())
            return failure(Tr::tr("\"%1\" must name a picture of this request, and follow a message.")
                               .arg(heading.left(60)));
        messages.last() = Message(messages.last().role(), messages.last().sections() + QList{*picture});
    } else if (kind == "call") {
        section.part = CallPart{.id = heading.section(' ', 2), .tool = heading.section(' ', 1, 1)};
        if (section.callId().isEmpty() || messages.isEmpty()
            || messages.constLast().role() != role::assistant)
            return failure(Tr::tr("\"%1\" needs a name and an id, and must follow an assistant's message.")
                               .arg(heading.left(60)));
        appendMerged(messages, Message(role::assistant, {section}));
    } else if (kind == role::tool && heading.contains(' ')) {
        section.part = ResultPart{heading.section(' ', 1)};
        messages.append(Message(kind, {section}));
    } else if (!heading.contains(' ')
               && (kind == role::system || kind == role::user || kind == role::assistant)) {
        messages.append(Message(kind, {section}));
    } else {
        return failure(
            Tr::tr("\"%1\" is not a role. Use system, user, assistant or tool ID.").arg(heading.left(60)));
    }
    return {};
}

static Result<> checkCallsHaveResults(const QList<Message> &messages)
{
    QStringList open;
    for (const Message &message : messages) {
        if (message.role() != role::tool && !open.isEmpty())
            break;
        if (message.role() == role::tool && !open.removeOne(message.answers()))
            return failure(Tr::tr("The result \"tool %1\" follows no such call. Remove both, or neither.")
                               .arg(message.answers()));
        for (const Section &call : message.calls())
            open.append(call.callId());
    }
    if (open.isEmpty())
        return {};
    return failure(
        Tr::tr("The call %1 is not followed by its result. Remove both, or neither.").arg(open.first()));
}

/// The text does not show the server's own fields, so an edited reply gets them back by the ids of its calls.
static Message withFieldsOf(const QList<Message> &originals, const Message &edited)
{
    QList<Section> sections = edited.sections();
    for (const Message &original : originals) {
        const QList<Section> calls = original.calls();
        bool same = false;
        for (Section &section : sections) {
            const auto call = std::ranges::find(calls, section.callId(), &Section::callId);
            if (!section.isCall() || call == calls.end())
                continue;
            // A signature comes with the first call only, and stands for them all.
            section.provider = same || !call->provider.isEmpty() ? call->provider : calls.first().provider;
            section.hiddenTokens = call->hiddenTokens;
            same = true;
        }
        if (const Section &words = original.sections().first(); same && !words.isCall()) {
            sections.first().provider = words.provider;
            sections.first().hiddenTokens = words.hiddenTokens;
        }
    }
    return {edited.role(), sections};
}

Result<ChatRequest> requestFromText(const QString &text, const ChatRequest &original)
{
    QString body = text;
    if (body.section('\n', 0, 0).endsWith('\r'))
        body.replace("\r\n", "\n");
    if (body.endsWith('\n'))
        body.chop(1);
    const QString divider = messageDivider(original);
    const QStringList parts = ('\n' + body).split('\n' + divider);

    ChatRequest request = original;
    for (const QString &line : parts.first().split('\n')) {
        if (const Result<> read = readRequestParameter(line.trimmed(), request); !read)
            return failure(read.error());
    }
    request.messages.clear();
    for (const QString &part : parts.sliced(1)) {
        if (const Result<> read = readMessagePart(part, original, request); !read)
            return failure(read.error());
    }
    if (const Result<> paired = checkCallsHaveResults(request.messages); !paired)
        return failure(paired.error());

    // In order, since two messages may read the same and differ in what the text does not show.
    QHash<QString, QList<Message>> untouched;
    for (const Message &message : original.messages)
        untouched[messageToText(message, divider)].append(message);
    for (Message &message : request.messages) {
        QList<Message> &same = untouched[messageToText(message, divider)];
        message = same.isEmpty() ? withFieldsOf(original.messages, message) : same.takeFirst();
    }
    if (request.messages.isEmpty())
        return failure(Tr::tr("The request has no messages left."));
    return request;
}

} // namespace reins::cli
