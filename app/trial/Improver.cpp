#include "trial/Improver.h"

#include "agent/LessonLists.h"
#include "chat/LenientJson.h"
#include "engine/Engine.h"
#include "prompts/Prompts.h"
#include "prompts/TemplateFolder.h"
#include "strategies/Registry.h"
#include "strategies/meta/Critics.h"
#include "trial/Excerpts.h"
#include "util/Async.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins::trial {

QString mainTemplateOf(const QString &strategy)
{
    return guideFor(strategy).mainTemplate;
}

QString lessonsText(const Lessons &lessons)
{
    const Prompts prompts;
    QStringList parts;
    if (!lessons.constraints.isEmpty())
        parts << prompts.render("meta/constraints",
                                {{"constraints", "- " + lessons.constraints.join("\n- ")}});
    if (!lessons.tips.isEmpty())
        parts << prompts.render("meta/tips", {{"tips", "- " + lessons.tips.join("\n- ")}});
    return withoutPlaceholders(parts.join('\n'));
}

Result<> adoptLessons(const Variant &variant, const QString &dataFolder)
{
    const TemplateFolder folder(dataFolder);
    const QString name = mainTemplateOf(variant.strategy);
    const Result<QString> present = folder.text(name);
    if (!present)
        return failure(present.error());
    const QString added = lessonsText(variant.lessons);
    return present->contains(added) ? Result<>()
                                    : folder.save(name, present->trimmed() + "\n\n" + added + '\n');
}

/// One failure of every other task that has any, so that failing tasks are left to try the lessons on.
static QList<Attempt> failuresToShow(const Results &results, const QString &variant)
{
    constexpr int mostShown = 4;
    QList<Attempt> shown;
    int failing = 0;
    for (const QString &task : results.tasks) {
        const auto failed = std::ranges::find_if(results.attempts, [&](const Attempt &attempt) {
            return attempt.task == task && attempt.variant == variant && attempt.outcome == Outcome::Failed;
        });
        if (failed != results.attempts.end() && failing++ % 2 == 0 && shown.size() < mostShown)
            shown.append(*failed);
    }
    return shown;
}

/// The improver's question about one failed run, as `meta` asks it about an episode.
static ChatRequest improverRequest(const Prompts &prompts, const RunOptions &options, const QString &task,
                                   const Attempt &attempt, const QList<Event> &events)
{
    int window = defaultContextWindow;
    QStringList transcript;
    QString answer = "(none)";
    for (const Event &event : events) {
        if (const auto *start = event.as<RunEvent>())
            window = std::min(start->contextWindow, 40'000);
        else if (const QString line = actionText(event, 1000); !line.isEmpty())
            transcript << line;
        else if (const auto *end = event.as<EndEvent>())
            answer = end->answer.value_or(answer);
    }
    // Lengths are in characters, of which a token has three or so.
    const QList<Section> material{
        {"instructions", excerptOf(prompts.source(mainTemplateOf(options.strategy)), window / 3)},
        {"goal", prompts.render("meta/goal", {{"goal", excerptOf(task, window / 4)}})},
        {"failure", prompts.render("meta/failure", {{"verdict", excerptOf(attempt.reason, window / 8)}})},
        {"episode",
         prompts.render("meta/episode", {{"commands", excerptOf(transcript.join('\n'), window * 3 / 4)},
                                         {"answer", excerptOf(answer, window / 8)}})}};
    return {.purpose = "improve",
            .messages = {Message(role::system, {{"improve", prompts.render("meta/improve")}}),
                         Message(role::user, material)},
            .temperature = options.temperature,
            .maxTokens = std::min(window / 4, 4096),
            .schema = meta::lessonsSchema};
}

static void addLessonsIn(const ChatReply &reply, Lessons &lessons)
{
    const Result<FoundJson> found = findJson(withoutReasoning(reply.text), reply.finish);
    const Lessons said = found ? meta::readLessons(found->objects).value_or(Lessons()) : Lessons();
    lessons.constraints += newLessons(said.constraints, lessons.constraints + lessons.tips);
    lessons.tips += newLessons(said.tips, lessons.constraints + lessons.tips);
}

static QList<Variant> retryBesideImproved(Variant retry, const Lessons &lessons, const Prompts &prompts)
{
    const QString name = mainTemplateOf(retry.strategy);
    // Both keep today's text, so that adopting the lessons changes neither.
    retry.templates[name] = prompts.source(name);
    retry.lessons = {};
    Variant improved = retry;
    retry.name = Tr::tr("plain retry");
    improved.name = Tr::tr("with lessons");
    improved.lessons = lessons;
    improved.templates[name] += "\n\n" + lessonsText(lessons);
    return {retry, improved};
}

static Task<Result<Trial>> learnFromFailures(Engine &engine, Trial trial, Results results, Variant variant,
                                             Secrets secrets, std::stop_token stop)
{
    const QList<Attempt> failures = failuresToShow(results, variant.name);
    if (failures.isEmpty())
        co_return failure(Tr::tr("%1 has no failure to learn from.").arg(variant.name));
    if (trial.tasks.size() < 2)
        co_return failure(
            Tr::tr("This takes two tasks or more: one to learn from, and another to try the lessons on."));
    const Result<RunOptions> options = trial.optionsFor(variant);
    if (!options)
        co_return failure(options.error());
    if (options->isProgram())
        co_return failure(
            Tr::tr("%1 is another program, whose prompt Reins does not keep. Bisect one of its runs instead.")
                .arg(variant.name));
    const Prompts prompts(TemplateFolder(engine.dataFolder()).path(), options->templates);

    Lessons lessons;
    for (const Attempt &attempt : failures) {
        const Result<QList<Event>> events = co_await engine.events(attempt.run);
        if (!events || stop.stop_requested())
            co_return failure(events ? QString() : events.error());
        const ChatRequest request =
            improverRequest(prompts, *options, trial.task(attempt.task).text, attempt, *events);
        const Result<ReplyEvent> tried = co_await engine.tryRequest(
            *options, secrets, request,
            options->localModel.isEmpty() ? options->modelFor("improve") : options->model, stop);
        if (!tried || stop.stop_requested())
            co_return failure(tried ? QString() : tried.error());
        addLessonsIn(tried->reply, lessons);
        trial.tasks.removeIf([&attempt](const TrialTask &task) { return task.name == attempt.task; });
    }
    if (lessons == Lessons())
        co_return failure(
            Tr::tr("The improver proposed nothing that can be used. Try again, or use a larger model."));

    trial.name = Tr::tr("%1: improving %2").arg(trial.name, variant.name);
    trial.shard = trial.shards = 1;
    variant.strategy = options->strategy;
    trial.variants = retryBesideImproved(variant, lessons, prompts);
    co_return trial;
}

static Task<> deliverTrial(Task<Result<Trial>> task, std::shared_ptr<Completion<Result<Trial>>> done)
{
    done->complete(co_await task);
}

QFuture<Result<Trial>> futureOfTrial(Task<Result<Trial>> task)
{
    auto done = std::make_shared<Completion<Result<Trial>>>();
    deliverTrial(std::move(task), done);
    return done->future();
}

QFuture<Result<Trial>> proposeImprovement(Engine &engine, const Trial &trial, const Results &results,
                                          const QString &variant, const Secrets &secrets,
                                          const std::stop_token &stop)
{
    return futureOfTrial(learnFromFailures(engine, trial, results, trial.variant(variant), secrets, stop));
}

} // namespace reins::trial
