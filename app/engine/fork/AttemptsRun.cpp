#include "engine/fork/AttemptsRun.h"

#include "agent/FigureText.h"
#include "engine/Engine.h"
#include "engine/fork/Fork.h"
#include "engine/rewind/Rewind.h"
#include "engine/rewind/SnapshotBatch.h"
#include "journal/Journal.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

/// The next attempt would end in the same way, or the user wants none.
static bool endsAllAttempts(StopCause cause)
{
    return cause == StopCause::User || cause == StopCause::Server || cause == StopCause::Storage;
}

Task<> AttemptsRun::execute()
{
    EndEvent end = co_await endOf(tryUntilPassed());
    end.tokens = m_spent.tokens();
    end.cost = m_spent.cost > 0 ? std::optional(m_spent.cost) : std::nullopt;
    finish(end);
}

/// endOfStep() knows by this key where the run's start ends.
void AttemptsRun::say(const QString &text)
{
    context().append(Note::notice(text), EffectKey("attempt"));
}

/// Files go to the user's folder, as in any run. Each fork is given the pictures itself.
Task<> AttemptsRun::snapshotWithAttachments()
{
    const QString root = plan().workspace.root();
    QList<Attachment> files = plan().attachments;
    files.removeIf([](const Attachment &attachment) { return attachment.picture.has_value(); });
    context().plan.attachments.removeIf([](const Attachment &attachment) { return !attachment.picture; });
    co_await handOver(files);
    Scanner scanner = scannerFor(log().journal(), {.id = log().id(), .workspace = root}, log().record());
    co_await takeWholeSnapshot(log(), scanner, {});
    context().append(ValueEvent{true}, RunState::firstSnapshotEffect());
}

void AttemptsRun::addSpendingOf(const QString &fork)
{
    for (const Event &event :
         log().journal().events(fork, 0, {EventType::Reply, EventType::Embedding, EventType::Discarded}))
        m_spent.add(event);
}

Task<EndEvent> AttemptsRun::tryUntilPassed()
{
    for (const RunSummary &run : log().journal().runs()) {
        if (run.parent == log().id())
            addSpendingOf(run.id);
    }
    co_await snapshotWithAttachments();
    const int attempts = context().options().attempts;
    for (int number = 1; number <= attempts; ++number) {
        control().haltIfPaused();
        say(Tr::tr("Attempt %1 of %2 begins, in a fork.").arg(number).arg(attempts));
        const Event ended = co_await makeAttempt();
        const EndEvent &end = *ended.as<EndEvent>();
        addSpendingOf(ended.run);
        const QString heading = Tr::tr("Attempt %1 (run %2, %L3 tokens%4)")
                                    .arg(QString::number(number), ended.run.left(8))
                                    .arg(end.tokens)
                                    .arg(end.cost > 0.0 ? QString(", " + dollarText(*end.cost)) : QString());
        if (end.status == RunStatus::Finished && end.changedCheckFiles.isEmpty()) {
            say(Tr::tr("%1 has passed the check.").arg(heading));
            co_return co_await apply(ended);
        }
        // Nobody looks at what is applied.
        say(Tr::tr("%1 has not passed. %2")
                .arg(heading, end.changedCheckFiles.isEmpty() ? end.reason
                                                              : Tr::tr("It changed the check's own files: %1")
                                                                    .arg(end.changedCheckFiles.join(", "))));
        if (end.cause == StopCause::Budget)
            throw Halt(end.status, *end.cause,
                       Tr::tr("The attempts have spent %1 of the budget of %2. Raise it to carry on.")
                           .arg(dollarText(m_spent.cost), dollarText(context().options().budgetLimit())));
        if (end.cause && endsAllAttempts(*end.cause))
            throw Halt(end.status, *end.cause, end.reason);
    }
    throw Halt(RunStatus::Failed, StopCause::Unachieved,
               Tr::tr("None of the %1 attempts passed the check, so your folder is as it was. Each is a fork "
                      "that you can compare, resume or apply.")
                   .arg(attempts));
}

Task<Event> AttemptsRun::makeAttempt()
{
    Engine &engine = context().engine;
    ForkRequest request{.parent = log().id(), .options = context().options()};
    request.options.workspace.clear();
    request.options.attempts = 1;
    request.options.attachments = plan().attachments;
    if (const double limit = request.options.budgetLimit(); limit > 0 && m_spent.cost > 0)
        request.options.budget = std::max(limit - m_spent.cost, std::numeric_limits<double>::min());
    for (const Event &event : log().record().inbox) {
        if (const auto *message = event.as<MessageEvent>(); message && !message->rewind)
            request.message = QString(request.message + "\n\n" + message->text).trimmed();
    }

    // A fork may have ended by the time that its id is known.
    QObject owner;
    QString fork;
    QHash<QString, Event> ends;
    Completion<bool> ended;
    QObject::connect(&engine, &Engine::recorded, &owner, [&](const Event &event) {
        if (event.is<EndEvent>())
            ends.insert(event.run, event);
        if (ends.contains(fork))
            ended.complete(true);
    });
    const Result<QString> started = co_await engine.startFork(request, plan().secrets);
    if (!started) {
        control().haltIfStopped();
        throw Halt(RunStatus::Failed, StopCause::Storage, started.error());
    }
    fork = *started;
    emit engine.attemptBegan(log().id(), fork);
    const std::stop_callback onStop(control().stopToken(), [&] { engine.stop(fork); });
    if (!ends.contains(fork))
        co_await ended.future();
    co_return ends.value(fork);
}

Task<EndEvent> AttemptsRun::apply(Event passed)
{
    const RewindTarget target{.scope = RewindScope::Fork, .fork = passed.run};
    const Result<QList<PathChange>> changes = co_await previewRewind(context().engine, log().id(), target);
    const std::optional<QString> answer = passed.as<EndEvent>()->answer;
    // It is quoted, since it is said in the user's voice.
    const QString remark = plan().prompts.render(
        "history/attempt-passed", {{"answer", QString::fromUtf8(toJsonText(answer.value_or(QString())))}});
    Result<RewindOutcome> outcome = failure(
        changes
            ? Tr::tr("You have changed the same lines meanwhile, or a file could not be put back afterwards.")
            : changes.error());
    if (changes && std::ranges::none_of(*changes, [](const PathChange &change) {
            return change.conflicts || !change.isSafe();
        }))
        outcome = applyRewindWithin(log(), target, *changes, remark);
    if (!outcome || !outcome->problems.isEmpty()) {
        throw Halt(
            RunStatus::Failed, StopCause::Unachieved,
            Tr::tr(
                "An attempt has passed, but is not wholly applied. %1 To decide, apply the fork %2 yourself.")
                .arg(outcome ? outcome->problems.join(u' ') : outcome.error(), passed.run.left(8)));
    }
    // From here on it is an ordinary run, which a message carries on in the user's own folder.
    const Result<RunOptions> winners = co_await context().engine.options(passed.run);
    RunOptions options = context().options();
    options.attempts = 1;
    options.agent = winners.value_or(options).agent;
    log().changeOptions(options);
    co_return EndEvent{.status = RunStatus::Finished, .answer = answer};
}

} // namespace reins
