#include "trial/Cure.h"

#include "chat/LenientJson.h"
#include "engine/Engine.h"
#include "engine/state/StepSetup.h"
#include "journal/FileHistory.h"
#include "journal/Journal.h"
#include "llm/ModelTable.h"
#include "prompts/Prompts.h"
#include "prompts/TemplateFolder.h"
#include "trial/Excerpts.h"
#include "trial/Improver.h"
#include "trial/RunBisection.h"
#include "util/Tr.h"
#include "workspace/WholeFile.h"

#include <QFile>
#include <QFileInfo>

namespace reins::trial {

namespace {

constexpr auto cureSchema =
    R"({"type":"object","properties":{"diagnosis":{"type":"string"},"rule":{"type":"string"},)"
    R"("target":{"type":"string","enum":["prompt","tool","agents_md"]},"tool":{"type":"string"}},)"
    R"("required":["diagnosis","rule","target","tool"],"additionalProperties":false})";

/// What is read from the failed run and its forks.
struct Evidence
{
    ChatRequest question;
    /// Those on offer at the step, by name.
    QMap<QString, QString> descriptions;
    /// The user's own workspace, and its instructions as the run found them.
    QString folder;
    QString instructionsName = "AGENTS.md";
    QByteArray instructions;
};

QString stepsText(const QList<Event> &events, int first, int last, qsizetype longest)
{
    QStringList lines;
    for (const Event &event : events) {
        if (event.step < first || event.step > last)
            continue;
        if (const Note *thoughts = event.asNote(Note::Kind::Thoughts))
            lines << "Thought: " + excerptOf(thoughts->text, longest / 4);
        else if (const auto *end = event.as<EndEvent>(); end && end->answer)
            lines << "Answer: " + excerptOf(*end->answer, longest / 4);
        else if (const QString line = actionText(event, longest / 2); !line.isEmpty())
            lines << line;
    }
    return excerptOf(lines.join(u'\n'), longest);
}

void readTools(Journal &journal, const QList<Event> &events, int step, Evidence &evidence)
{
    for (const Event &event : events) {
        if (const std::optional<StepSetup> setup =
                event.step <= step ? StepSetup::fromEvent(event) : std::nullopt) {
            for (const CommandSpec &command : setup->commands)
                evidence.descriptions.insert(command.name, command.description);
        } else if (event.step == step && event.is<RequestEvent>()) {
            for (const Tool &tool : journal.request(event.run, event.seq).tools)
                evidence.descriptions.insert(tool.name, tool.description);
        }
    }
}

void readInstructions(Journal &journal, const Trial &trial, Evidence &evidence)
{
    const QString &run = trial.tasks.first().parent;
    const QStringList &ancestors = trial.base.lineage.ancestors;
    evidence.folder = ancestors.isEmpty() ? journal.runs(run).value(0).workspace : ancestors.last();
    const Manifest files = filesAfter(readFileHistory(journal, run), endOfStep(journal, run, 0).value_or(0));
    // A new AGENTS.md would put it out of force.
    if (!files.contains("AGENTS.md") && files.contains("CLAUDE.md"))
        evidence.instructionsName = "CLAUDE.md";
    if (const FileState state = files.value(evidence.instructionsName); state.kind == FileState::Kind::File)
        evidence.instructions = journal.contents().read(state.hash);
}

Result<Evidence> gatherEvidence(Journal &journal, const Trial &trial, const Results &results, int step)
{
    constexpr int mostPasses = 2;
    const QList<Event> events = journal.events(trial.tasks.first().parent);
    Evidence evidence;
    readTools(journal, events, step, evidence);
    readInstructions(journal, trial, evidence);

    QStringList asked{trial.base.isProgram() ? QString() : trial.base.goal()};
    int window = defaultContextWindow;
    for (const Event &event : events) {
        if (const int told = event.contextWindow().value_or(0); told > 0)
            window = std::min(told, 40'000);
        if (const auto *message = event.as<MessageEvent>(); message && event.step <= step)
            asked.append(message->text);
    }
    const auto failed = std::ranges::find_if(results.attempts, [step](const Attempt &attempt) {
        return attempt.outcome == Outcome::Failed && attempt.forkStep >= step;
    });
    // Lengths are in characters, of which a token has three or so.
    const Prompts prompts(TemplateFolder(journal.folder()).path());
    QList<Section> material{
        {"task",
         prompts.render("cure/task", {{"task", excerptOf(asked.join(u'\n').trimmed(), window / 4)},
                                      {"tools", evidence.descriptions.keys().join(", ").left(window / 8)}})},
        {"before",
         prompts.render("cure/before", {{"steps", stepsText(events, step - 2, step - 1, window / 4)}})},
        {"failed",
         prompts.render("cure/failed", {{"step", stepsText(events, step, step, window / 3)},
                                        {"verdict", failed == results.attempts.end()
                                                        ? QString()
                                                        : excerptOf(failed->reason, window / 8)}})}};
    for (const Attempt &pass : passesBefore(results, step).mid(0, mostPasses))
        material.append(
            {"passed", prompts.render("cure/passed", {{"steps", stepsText(journal.events(pass.run),
                                                                          pass.forkStep.value_or(0) + 1,
                                                                          step + 1, window / 3)}})});
    evidence.question = {.purpose = "improve",
                         .messages = {Message(role::system, {{"cure", prompts.render("cure/instructions")}}),
                                      Message(role::user, material)},
                         .temperature = trial.base.temperature,
                         .maxTokens = std::min(window / 4, 4096),
                         .schema = cureSchema};
    return evidence;
}

Result<Cure> readCure(const ChatReply &reply, const Evidence &evidence, const RunOptions &options)
{
    const Result<FoundJson> found = findJson(withoutReasoning(reply.text), reply.finish);
    const QJsonObject json = found ? found->objects.value(0) : QJsonObject();
    Cure cure{.target = enumNamed<Cure::Target>(json["target"].toString()).value_or(Cure::Target::Prompt),
              .name = json["tool"].toString().trimmed(),
              .text = withoutPlaceholders(json["rule"].toString().trimmed()),
              .diagnosis = json["diagnosis"].toString().trimmed()};
    if (cure.text.isEmpty())
        return failure(
            Tr::tr("The model proposed nothing that can be used. Try again, or use a larger model."));
    if (cure.target == Cure::Target::Instructions && options.projectInstructions)
        cure.name = evidence.folder + u'/' + evidence.instructionsName;
    else if (cure.target != Cure::Target::Tool || !evidence.descriptions.contains(cure.name))
        cure = {Cure::Target::Prompt, options.isProgram() ? QString() : mainTemplateOf(options.strategy),
                cure.text, cure.diagnosis};
    return cure;
}

QString templateNameOf(const Cure &cure)
{
    return cure.target == Cure::Target::Tool ? Prompts::descriptionTemplate(cure.name) : cure.name;
}

QString withRule(const QString &text, const Cure &cure)
{
    const QString gap = cure.target == Cure::Target::Tool ? QString(" ") : QString("\n\n");
    return text.contains(cure.text) ? text : QString(text.trimmed() + gap + cure.text).trimmed();
}

/// The user's own bytes stay as they are.
QByteArray withRule(const QByteArray &instructions, const Cure &cure)
{
    const QByteArray end = instructions.contains("\r\n") ? "\r\n" : "\n";
    const QByteArray gap = instructions.endsWith('\n') ? end : QByteArray(end + end);
    return instructions + (instructions.isEmpty() ? QByteArray() : gap) + cure.text.toUtf8() + end;
}

Trial trialOfCure(Trial trial, int step, const Cure &cure, const Evidence &evidence, const Prompts &prompts)
{
    Variant retry{.name = Tr::tr("plain retry")};
    Variant cured{.name = Tr::tr("with the cure")};
    const bool isProgram = trial.base.isProgram();
    const QString name = templateNameOf(cure);
    const QString description = evidence.descriptions.value(cure.name);
    if (cure.target == Cure::Target::Instructions) {
        cured.files.entries.insert(evidence.instructionsName,
                                   {.bytes = withRule(evidence.instructions, cure)});
        // A program reads the file as it starts, so its recorded replies would no longer fit.
        step = isProgram ? 1 : step;
    } else if (isProgram && cure.target == Cure::Target::Prompt) {
        cured.edits = {{.kind = LastingEdit::Kind::Addition, .name = role::system, .after = cure.text}};
    } else if (isProgram) {
        cured.edits = {{.kind = LastingEdit::Kind::Template,
                        .name = name,
                        .before = description,
                        .after = withRule(description, cure)}};
    } else {
        // Both keep today's text, so that keeping the cure changes neither.
        retry.templates[name] = cure.target == Cure::Target::Tool
                                    ? prompts.description(cure.name).value_or(description)
                                    : prompts.source(name);
        cured.templates[name] = withRule(retry.templates[name], cure);
    }
    trial.tasks = {trial.taskOf({.task = trial.tasks.first().name, .forkStep = step - 1})};
    trial.name = Tr::tr("A cure for %1").arg(trial.tasks.first().name);
    trial.variants = {retry, cured};
    trial.repeat = 10;
    trial.bisect.reset();
    trial.cure = cure;
    return trial;
}

Task<Result<Trial>> askForCure(Engine &engine, Trial trial, Results results, Secrets secrets,
                               std::stop_token stop)
{
    const std::optional<int> step = results.bisection().stepAtFault();
    if (!step)
        co_return failure(Tr::tr("The bisection has named no step."));
    const auto gather = [=](Journal &journal) { return gatherEvidence(journal, trial, results, *step); };
    const Result<Evidence> evidence = co_await engine.inBackground(gather);
    if (!evidence || stop.stop_requested())
        co_return failure(evidence ? QString() : evidence.error());
    const RunOptions &options = trial.base;
    const Result<ReplyEvent> tried = co_await engine.tryRequest(
        options, secrets, evidence->question,
        options.localModel.isEmpty() ? options.modelFor("improve") : options.model, stop);
    if (!tried || stop.stop_requested())
        co_return failure(tried ? QString() : tried.error());
    const Result<Cure> cure = readCure(tried->reply, *evidence, options);
    if (!cure)
        co_return failure(cure.error());
    co_return trialOfCure(trial, *step, *cure, *evidence,
                          Prompts(TemplateFolder(engine.dataFolder()).path(), options.templates));
}

Result<> addToInstructions(const Cure &cure)
{
    QFile file(cure.name);
    if (QFileInfo(file).isSymLink() || (file.exists() && !file.open(QIODevice::ReadOnly)))
        return failure(Tr::tr("%1 is a link or cannot be read, so add the rule yourself.").arg(cure.name));
    const QByteArray present = file.isOpen() ? file.readAll() : QByteArray();
    return present.contains(cure.text.toUtf8()) ? Result<>()
                                                : writeWholeFile(cure.name, withRule(present, cure));
}

} // namespace

QFuture<Result<Trial>> proposeCure(Engine &engine, const Trial &bisection, const Results &results,
                                   const Secrets &secrets, const std::stop_token &stop)
{
    return futureOfTrial(askForCure(engine, bisection, results, secrets, stop));
}

QString cureText(const Cure &cure)
{
    const QStringList places{Tr::tr("To add to the agent's instructions"),
                             Tr::tr("To add to the description of %1").arg(cure.name),
                             Tr::tr("To add to %1").arg(cure.name)};
    return QString(cure.diagnosis + u'\n' + places.at(std::to_underlying(cure.target)) + ": " + cure.text)
        .trimmed();
}

bool canKeepCure(const Trial &trial)
{
    return trial.cure && (!trial.base.isProgram() || trial.cure->target == Cure::Target::Instructions);
}

Result<> keepCure(const Trial &trial, const QString &dataFolder)
{
    const Cure cure = trial.cure.value_or(Cure());
    if (cure.target == Cure::Target::Instructions)
        return addToInstructions(cure);
    const TemplateFolder folder(dataFolder);
    const QString name = templateNameOf(cure);
    const Result<QString> present = cure.target == Cure::Target::Tool
                                        ? Prompts(folder.path())
                                              .description(cure.name)
                                              .value_or(trial.variants.first().templates.value(name))
                                        : folder.text(name);
    return present ? folder.save(name, withRule(*present, cure) + u'\n') : failure(present.error());
}

} // namespace reins::trial
