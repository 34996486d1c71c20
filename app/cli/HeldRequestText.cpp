#include "cli/HeldRequestText.h"

#include "cli/RequestText.h"
#include "util/Tr.h"

namespace reins::cli {

/// Shares a text out among the sections that it was made of, which have a blank line between them. Sections
/// that are still whole mark where the others lie. Nothing if that does not settle it.
static std::optional<QList<Section>> sharedAmong(QList<Section> sections, const QString &content)
{
    const QString gap = "\n\n";
    const QString text = gap + content + gap;
    QList<Section *> changed;
    Section *lastWhole = nullptr;
    qsizetype position = 0;
    // What lies before `end` belongs to the changed sections, or else was added to the one before.
    const auto settle = [&](qsizetype end, Section *next) {
        const QString between =
            text.mid(position + gap.size(), std::max<qsizetype>(0, end - position - gap.size()));
        QStringList paragraphs = between.split(gap);
        if (changed.isEmpty() && end > position && lastWhole)
            lastWhole->text += gap + between;
        else if (changed.isEmpty() && end > position && next)
            next->text.prepend(between + gap);
        for (Section *section : std::as_const(changed)) {
            const qsizetype share = changed.size() == 1 ? paragraphs.size() : section->text.count(gap) + 1;
            section->text = paragraphs.mid(0, share).join(gap);
            paragraphs = paragraphs.mid(share);
        }
        changed.clear();
    };
    for (Section &section : sections) {
        if (section.isCall() || section.text.isEmpty())
            continue;
        const qsizetype length = gap.size() + section.text.size();
        const qsizetype at = text.indexOf(gap + section.text + gap, position);
        if (at < 0) {
            changed.append(&section);
            continue;
        }
        settle(at, &section);
        position = at + length;
        lastWhole = &section;
    }
    settle(text.size() - gap.size(), nullptr);
    return Message(role::user, sections).content() == content ? std::optional(sections) : std::nullopt;
}

/// The editor's text has no labels, which a lasting edit and the inspector need.
static void restoreSections(QList<Message> &edited, const QList<Message> &original)
{
    QList<Message> missing = original;
    QList<Message *> unknown;
    for (Message &message : edited) {
        if (!missing.removeOne(message))
            unknown.append(&message);
    }
    // With a message added or removed as well, only roles tell which is which.
    const bool paired = missing.size() == unknown.size();
    for (qsizetype i = 0; Message * message : std::as_const(unknown)) {
        const auto sameRole = [message](const Message &other) { return other.role() == message->role(); };
        const auto isRival = [&sameRole](const Message *other) { return sameRole(*other); };
        const bool alone =
            std::ranges::count_if(missing, sameRole) == 1 && std::ranges::count_if(unknown, isRival) == 1;
        const auto source =
            paired ? missing.cbegin() + i++ : std::ranges::find_if(std::as_const(missing), sameRole);
        if ((!paired && !alone) || !sameRole(*source) || source->answers() != message->answers())
            continue;
        if (std::optional<QList<Section>> sections = sharedAmong(source->sections(), message->content())) {
            sections->removeIf([](const Section &section) { return section.isCall(); });
            *message = Message(message->role(), *sections + message->calls());
        }
    }
}

static Result<> readVerdictLine(const QString &name, const QString &value, RequestVerdict &verdict)
{
    if (name == "reply") {
        verdict.writesReply = value == "me";
        if (!verdict.writesReply && value != "model")
            return failure(Tr::tr("\"reply:\" takes model or me, not \"%1\".").arg(value.left(60)));
        return {};
    }
    const std::optional<EditScope> scope = enumNamed<EditScope>(value);
    if (!scope)
        return failure(Tr::tr("\"keep:\" takes once, run or template, not \"%1\".").arg(value.left(60)));
    verdict.scope = *scope;
    return {};
}

QString heldRequestToText(const ChatRequest &request)
{
    return "# " + Tr::tr("How long an edit lasts: once, for the rest of the run, or in your template too.")
           + "\nkeep: once\n# "
           + Tr::tr("Leave the next line as it is, or change model to me to write the reply yourself.")
           + "\nreply: model\n\n" + requestToText(request);
}

Result<RequestVerdict> heldRequestFromText(const QString &text, const ChatRequest &original)
{
    RequestVerdict verdict;
    QStringList lines = text.split('\n');
    for (qsizetype i = 0; i < lines.size() && !lines.at(i).startsWith('='); ++i) {
        const QString line = lines.at(i).toLower();
        const QString name = line.section(':', 0, 0).trimmed();
        if (name != "keep" && name != "reply")
            continue;
        if (const Result<> read = readVerdictLine(name, line.section(':', 1).trimmed(), verdict); !read)
            return failure(read.error());
        lines[i].prepend('#');
    }
    const Result<ChatRequest> request = requestFromText(lines.join('\n'), original);
    if (!request)
        return failure(request.error());
    verdict.request = *request;
    restoreSections(verdict.request.messages, original.messages);
    return verdict;
}

} // namespace reins::cli
