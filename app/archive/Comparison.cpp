#include "archive/Comparison.h"

#include "agent/FigureText.h"
#include "archive/Alignment.h"
#include "projection/Presenter.h"
#include "util/Tr.h"
#include "workspace/Diff.h"

#include <QLocale>

namespace reins {

namespace {

/// What each aspect of a step comes to, as a hash, and two coarser ones by which steps are aligned.
struct StepPrint
{
    std::array<std::size_t, namesOf(Aspect()).size()> aspects{};
    std::size_t names = 0;
    std::size_t headline = 0;

    [[nodiscard]] std::size_t of(Aspect aspect) const { return aspects.at(std::to_underlying(aspect)); }
};

/// The history and what is recalled of it follow from earlier steps, and the rest from the clock and limits.
bool followsFromElsewhere(const Section &section)
{
    static const QStringList labels{"time", "budget", "next", "recalled", "summary"};
    return section.step > 0 || labels.contains(section.label);
}

QStringList sectionTextsOf(const QList<Message> &messages, bool all)
{
    QStringList texts;
    for (const Message &message : messages) {
        for (const Section &section : message.sections()) {
            if (all || !followsFromElsewhere(section))
                texts.append(section.text);
        }
    }
    return texts;
}

/// An edit counts wherever in the prompt it is.
QStringList ownPromptOf(const TranscriptCall &call, MessageReader &messages)
{
    const QList<Message> sent = messages.of(call.sentSeq);
    QStringList texts = sectionTextsOf(sent, false);
    if (call.proposedSeq == 0)
        return texts;
    const QStringList before = sectionTextsOf(messages.of(call.proposedSeq), true);
    const QStringList after = sectionTextsOf(sent, true);
    const QSet<QString> proposed(before.begin(), before.end());
    std::ranges::copy_if(after, std::back_inserter(texts),
                         [&proposed](const QString &text) { return !proposed.contains(text); });
    return texts << QString::number(after.size() - before.size());
}

/// Two runs seldom share a folder, and that is no difference in what they did.
QString withoutWorkspace(QString text, const Transcript &transcript)
{
    for (const QString &folder : transcript.folders) {
        if (!folder.isEmpty())
            text.replace(folder, "<workspace>");
    }
    return text;
}

StepPrint printOf(const TranscriptStep &step, const Transcript &transcript, MessageReader &messages)
{
    StepPrint print{.headline = qHash(withoutWorkspace(step.headline(), transcript))};
    const auto add = [&](Aspect aspect, const QStringList &texts) {
        std::size_t &hash = print.aspects.at(std::to_underlying(aspect));
        for (const QString &text : texts)
            hash = qHashMulti(0, hash, withoutWorkspace(text, transcript));
    };
    add(Aspect::Message, step.said);
    for (const TranscriptCall &call : step.calls) {
        add(Aspect::Prompt, ownPromptOf(call, messages));
        add(Aspect::Reply, {call.reply});
    }
    for (const CommandRow &command : step.commands) {
        add(Aspect::Command, {command.call.name, argumentsTextOf(command.call.args)});
        add(Aspect::Result, {command.outcome(), command.output()});
        print.names = qHashMulti(0, print.names, command.call.name);
    }
    if (step.commands.isEmpty() && !step.calls.isEmpty())
        print.names = qHash(step.calls.last().purpose);
    for (const auto &[path, edit] : step.files.asKeyValueRange())
        add(Aspect::Files, {path, nameOf(edit.after.kind), QString::fromLatin1(edit.after.hash),
                            QString::number(edit.after.mode & 0100)});
    return print;
}

/// A rewind is told to the agent at its next step, which may never be taken.
Transcript withoutUntakenSteps(Transcript transcript)
{
    transcript.steps.removeIf([&rewinds = transcript.rewinds](const TranscriptStep &step) {
        return step.calls.isEmpty() && step.commands.isEmpty() && step.files.isEmpty()
               && step.said.size() == rewinds.value(step.number);
    });
    return transcript;
}

std::vector<StepPrint> printsOf(const Transcript &transcript, Journal &journal)
{
    MessageReader messages = journal.messagesOf(transcript.summary.id);
    std::vector<StepPrint> prints;
    prints.reserve(transcript.steps.size());
    for (const TranscriptStep &step : transcript.steps)
        prints.push_back(printOf(step, transcript, messages));
    return prints;
}

int likenessOf(const StepPrint &a, const StepPrint &b)
{
    const auto same = [&](Aspect aspect) {
        return a.of(aspect) != 0 && a.of(aspect) == b.of(aspect) ? 1 : 0;
    };
    return 1 + (a.names == b.names ? 2 : 0) + (a.headline == b.headline ? 3 : 0) + (2 * same(Aspect::Command))
           + (2 * same(Aspect::Reply)) + same(Aspect::Result);
}

/// Where two runs part because their prompts differ, those two steps stand side by side, whatever each then
/// did. Otherwise the cause would be hidden in a step that only one of them has.
QList<AlignedPair> alignSteps(const std::vector<StepPrint> &left, const std::vector<StepPrint> &right)
{
    const auto [first, other] =
        std::ranges::mismatch(left, right, {}, &StepPrint::aspects, &StepPrint::aspects);
    const bool byPrompt =
        first != left.end() && other != right.end() && first->of(Aspect::Prompt) != other->of(Aspect::Prompt);
    const qsizetype fixed = byPrompt ? first - left.begin() + 1 : 0;
    QList<AlignedPair> pairs;
    for (qsizetype step = 0; step < fixed; ++step)
        pairs.append({step, step});
    const auto likeness = [&](qsizetype i, qsizetype j) {
        return likenessOf(left[fixed + i], right[fixed + j]);
    };
    for (const auto &[i, j] : align(std::ssize(left) - fixed, std::ssize(right) - fixed, likeness))
        pairs.append({i < 0 ? i : fixed + i, j < 0 ? j : fixed + j});
    return pairs;
}

QString aspectName(Aspect aspect)
{
    const std::array names{Tr::tr("your message"), Tr::tr("prompt"), Tr::tr("reply"),
                           Tr::tr("command"),      Tr::tr("result"), Tr::tr("files")};
    return names.at(std::to_underlying(aspect));
}

StepDiffs textsOf(const std::optional<TranscriptStep> &step, MessageReader messages)
{
    StepDiffs texts;
    if (!step)
        return texts;
    for (const TranscriptCall &call : step->calls) {
        texts.prompt +=
            QString("(%1, %2)\n%3\n").arg(call.purpose, call.model, promptTextOf(messages.of(call.sentSeq)));
        texts.reply += QString("(%1)\n%2\n").arg(call.purpose, call.reply);
    }
    for (const QString &said : step->said)
        texts.commands += Tr::tr("You: %1").arg(said) + '\n';
    for (const CommandRow &command : step->commands) {
        texts.commands +=
            QString("%1\n%2\n→ %3\n%4\n")
                .arg(command.call.name, argumentsTextOf(command.call.args),
                     command.outcome().isEmpty() ? Tr::tr("no result") : command.outcome(), command.output());
    }
    return texts;
}

/// The models that were asked, which an edit or a resume may have changed.
QString modelsOf(const Transcript &transcript)
{
    QStringList models;
    for (const TranscriptStep &step : transcript.steps) {
        for (const TranscriptCall &call : step.calls)
            models.append(call.model);
    }
    models.removeDuplicates();
    return models.isEmpty() ? transcript.summary.model : models.join(", ");
}

BlobReader blobsOf(Journal &journal)
{
    return [&journal](const QByteArray &hash) { return journal.contents().read(hash); };
}

template <typename Number>
QString signedText(Number a, Number b, const QString &amount)
{
    if (a == b)
        return {};
    return (b < a ? QString("−") : QString("+")) + amount;
}

} // namespace

QString StepPair::verdict() const
{
    if (!a || !b)
        return a ? Tr::tr("only in A") : Tr::tr("only in B");
    QStringList names;
    for (const Aspect aspect : aspects)
        names.append(aspectName(aspect));
    return names.isEmpty() ? Tr::tr("same") : names.join(", ");
}

Comparison::Comparison(Journal &journal, const QString &first, const QString &second)
    : a(withoutUntakenSteps(Transcript::read(journal, first)))
    , b(withoutUntakenSteps(Transcript::read(journal, second)))
{
    const std::vector<StepPrint> left = printsOf(a, journal);
    const std::vector<StepPrint> right = printsOf(b, journal);
    for (const auto &[i, j] : alignSteps(left, right)) {
        StepPair &pair = pairs.emplace_back();
        if (i >= 0)
            pair.a = a.steps.at(i);
        if (j >= 0)
            pair.b = b.steps.at(j);
        for (std::size_t k = 0; pair.a && pair.b && k < namesOf(Aspect()).size(); ++k) {
            if (left[i].aspects.at(k) != right[j].aspects.at(k))
                pair.aspects.append(static_cast<Aspect>(k));
        }
    }
}

qsizetype Comparison::firstDifference() const
{
    const auto found = std::ranges::find_if(pairs, &StepPair::differs);
    return found == pairs.end() ? -1 : found - pairs.begin();
}

QString Comparison::verdict() const
{
    const qsizetype first = firstDifference();
    if (first < 0)
        return Tr::tr("The two runs took the same steps.");
    const StepPair &pair = pairs.at(first);
    return Tr::tr("The first difference is at step %1: %2.")
        .arg(QString::number(pair.number()), pair.verdict());
}

QList<ComparedFigure> Comparison::figures() const
{
    const Spending &x = a.spent;
    const Spending &y = b.spent;
    const Spending gap{.usage = {.promptTokens = std::abs(y.tokens() - x.tokens())},
                       .cost = std::abs(y.cost - x.cost),
                       .milliseconds = std::abs(y.milliseconds - x.milliseconds)};
    const RunSummary &first = a.summary;
    const RunSummary &second = b.summary;
    const QLocale locale;
    return {{Tr::tr("Status"), statusText(first.status), statusText(second.status)},
            {Tr::tr("Strategy"), first.strategy, second.strategy},
            {Tr::tr("Model"), modelsOf(a), modelsOf(b)},
            {Tr::tr("Steps"), locale.toString(first.steps), locale.toString(second.steps),
             signedText(first.steps, second.steps, locale.toString(std::abs(second.steps - first.steps)))},
            {Tr::tr("Tokens"), x.tokensText(), y.tokensText(),
             signedText(x.tokens(), y.tokens(), gap.tokensText())},
            {Tr::tr("Cost"), x.costText(), y.costText(),
             x.priceUnknown || y.priceUnknown ? QString() : signedText(x.cost, y.cost, gap.costText())},
            {Tr::tr("Time"), x.timeText(), y.timeText(),
             signedText(x.milliseconds, y.milliseconds, gap.timeText())}};
}

StepDiffs Comparison::diffsOf(const StepPair &pair, Journal &journal) const
{
    const StepDiffs left = textsOf(pair.a, journal.messagesOf(a.summary.id));
    const StepDiffs right = textsOf(pair.b, journal.messagesOf(b.summary.id));
    const auto diff = [&](QString StepDiffs::*text, const QString &name) {
        // A NUL would make the whole text count as binary.
        return unifiedDiff(withoutWorkspace(left.*text, a).toUtf8().replace('\0', ' '),
                           withoutWorkspace(right.*text, b).toUtf8().replace('\0', ' '), name);
    };
    QMap<QString, FileVersions> files = pair.a ? pair.a->files : pair.b->files;
    if (pair.a && pair.b) {
        files.insert(pair.b->files);
        const Manifest ofA = filesAt(a.changes, pair.a->lastSeq);
        const Manifest ofB = filesAt(b.changes, pair.b->lastSeq);
        for (auto file = files.begin(); file != files.end(); ++file)
            *file = {ofA.value(file.key()), ofB.value(file.key())};
    }
    return {diff(&StepDiffs::prompt, "prompt"), diff(&StepDiffs::reply, "reply"),
            diff(&StepDiffs::commands, "commands"), diffOfFiles(files, blobsOf(journal))};
}

QString Comparison::finalDiff(Journal &journal) const
{
    const Manifest ofA = filesAt(a.changes);
    const Manifest ofB = filesAt(b.changes);
    QMap<QString, FileVersions> files;
    for (const QString &path : ofA.keys() + ofB.keys())
        files.insert(path, {ofA.value(path), ofB.value(path)});
    return diffOfFiles(files, blobsOf(journal));
}

} // namespace reins
