#include "strategies/meta/Meta.h"

#include "strategies/meta/Critics.h"
#include "strategies/meta/Sections.h"
#include "strategies/react/React.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins::meta {

constexpr int turnsInEpisode = 15;

static void noteLessons(Effects &effects, Note::Kind kind, const QString &heading, const Lessons &lessons)
{
    QStringList lines{heading};
    for (const QString &constraint : lessons.constraints)
        lines.append(Tr::tr("Constraint: %1").arg(constraint));
    for (const QString &tip : lessons.tips)
        lines.append(Tr::tr("Tip: %1").arg(tip));
    effects.note({kind, lines.join('\n'), LessonsNote{heading, lessons.constraints, lessons.tips}});
}

static void beginEpisode(Effects &effects, Progress &progress)
{
    const int number = progress.episode.number + 1;
    progress.episode = {.number = number, .firstStep = effects.step()};
    progress.phase = Phase::Act;
    effects.note({Note::Kind::Episode, Tr::tr("Episode %1").arg(number), EpisodeNote{number}});
    if (number > 1)
        return;
    if (const std::optional<Lessons> found = effects.findLessons(effects.options().goal())) {
        progress.learnt = *found;
        noteLessons(effects, Note::Kind::Library,
                    Tr::tr("Starting from the prompt library's entry for “%1”.").arg(found->goal), *found);
    }
}

static Task<> act(Effects &effects, AgentState &state, Progress &progress, Situation situation)
{
    Episode &episode = progress.episode;
    Conversation conversation(effects, state);
    const QString left = QString::number(std::min(turnsInEpisode - episode.turns, situation.stepsLeft));
    const QList<Section> prompt = promptSections(effects, progress, conversation.window());
    // The instructions and the system come first, and then what this run has learnt.
    const QList<Section> common = prompt.first(2) << sectionOf(effects, "format");
    conversation.setFrame(common, prompt.sliced(2), {sectionOf(effects, "next", {{"left", left}})});
    conversation.setTask(goalSection(effects, {}));
    if (state.history.isEmpty() && episode.turns == 0) {
        for (const QString &message :
             progress.messages.first(progress.messages.size() - situation.messages.size()))
            conversation.addPrompt("user's message", "history/message", {{"text", message}});
    }
    conversation.addSituation(situation);

    const react::Turn turn = co_await react::takeTurn(effects, conversation);
    if (turn.outcome)
        episode.record(effects, *turn.outcome);
    if (turn.answer)
        effects.note({Note::Kind::Claim, *turn.answer});
    episode.answer = turn.answer.value_or(QString());
    if (++episode.turns >= turnsInEpisode || turn.answer)
        progress.phase = Phase::Evaluate;
}

static Task<Verdict> judge(Effects &effects, const Progress &progress)
{
    if (effects.options().check.trimmed().isEmpty())
        co_return co_await askEvaluator(effects, progress);
    const CommandResult check = co_await effects.check();
    co_return Verdict{check.ok, "$ " + effects.options().check + '\n' + check.output};
}

static Task<StepOutcome> evaluate(Effects &effects, Progress &progress)
{
    const Verdict verdict = co_await judge(effects, progress);
    const bool checked = !effects.options().check.trimmed().isEmpty();
    const QString byCheck = verdict.accomplished ? Tr::tr("The check passed.") : Tr::tr("The check failed.");
    const QString reason = checked ? byCheck : verdict.reason;
    const QString text =
        verdict.accomplished ? Tr::tr("Episode %1 reached the goal. %2") : Tr::tr("Episode %1 failed. %2");
    effects.note({Note::Kind::Verdict, text.arg(QString::number(progress.episode.number), reason),
                  VerdictNote{progress.episode.number, verdict.accomplished, reason}});
    if (!verdict.accomplished) {
        progress.episode.verdict = verdict.reason;
        progress.phase = Phase::Improve;
        ++progress.failures;
        co_return StepOutcome();
    }
    effects.keepLessons(progress.lessons(effects));
    // Should the user carry on, that is a new episode, whose failure does not undo this one.
    progress.keptCommands += progress.episode.transcript;
    progress.phase = Phase::Begin;
    co_return StepOutcome{progress.episode.answer.isEmpty() ? reason : progress.episode.answer, true};
}

static void keepFiles(Effects &effects, Progress &progress, const QString &why)
{
    progress.keptCommands += progress.episode.transcript;
    effects.note({Note::Kind::EpisodeFiles, why});
}

static Task<> settleFiles(Effects &effects, Progress &progress)
{
    if (progress.episode.reachedOutside) {
        keepFiles(effects, progress,
                  Tr::tr("The episode's files are kept: its commands could reach beyond the "
                         "sandbox, so they may describe real resources."));
    } else if (effects.options().keepFailedEpisodes) {
        keepFiles(effects, progress, Tr::tr("The episode's files are kept, as you chose."));
    } else if (const std::optional<QStringList> paths =
                   co_await effects.undoChanges(progress.episode.firstStep);
               !paths) {
        keepFiles(effects, progress,
                  Tr::tr("The episode's files are kept, since you did not choose to undo them."));
    } else if (!paths->isEmpty()) {
        constexpr int mostNamed = 20;
        const QString names =
            paths->mid(0, mostNamed).join(", ") + (paths->size() > mostNamed ? QString(", …") : QString());
        effects.note({Note::Kind::EpisodeFiles, Tr::tr("The episode's changes were undone: %1").arg(names)});
    }
}

static Task<> improve(Effects &effects, Progress &progress)
{
    const Lessons added = co_await askImprover(effects, progress);
    progress.learnt.constraints += added.constraints;
    progress.learnt.tips += added.tips;
    const QString heading = added == Lessons() ? Tr::tr("Episode %1 added nothing to the prompt.")
                                               : Tr::tr("Episode %1 added to the prompt:");
    noteLessons(effects, Note::Kind::Lessons, heading.arg(progress.episode.number), added);
    co_await settleFiles(effects, progress);
    progress.phase = Phase::Begin;
}

static bool offers(const CommandSpec &command)
{
    return command.name == "execute_shell";
}

static Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    Progress progress = Progress::load(state.values);
    while (progress.phase == Phase::Improve && progress.failures >= effects.options().rounds) {
        effects.pause(
            StopCause::Rounds,
            Tr::tr("The goal was not reached, and the limit of episodes is %1. The last one's files "
                   "are as it left them. Allow more episodes to carry on.")
                .arg(effects.options().rounds));
    }
    if (progress.phase == Phase::Begin) {
        const QJsonValue pictures = state.values.value(Conversation::attachedPictures);
        state = {};
        state.values.insert(Conversation::attachedPictures, pictures);
        beginEpisode(effects, progress);
    }
    const Situation situation = effects.situation();
    progress.messages += situation.messages;
    for (const CommandOutcome &outcome : situation.interrupted)
        progress.episode.record(effects, outcome);

    StepOutcome outcome;
    // The agent hears the user before it is judged.
    const bool userSpoke = !situation.messages.isEmpty() || situation.agent;
    if (progress.phase == Phase::Improve)
        co_await improve(effects, progress);
    else if (progress.phase == Phase::Act || userSpoke)
        co_await act(effects, state, progress, situation);
    else
        outcome = co_await evaluate(effects, progress);
    progress.store(state.values);
    co_return outcome;
}

Strategy strategy()
{
    return {.guide = {.name = "meta",
                      .title = Tr::tr("Self-improving"),
                      .goodFor = Tr::tr("A shell goal that may take several tries"),
                      .taskLabel = Tr::tr("Goal"),
                      .taskHint = Tr::tr("What should be achieved in the shell?"),
                      .mainTemplate = "meta/instructions",
                      .roundsLabel = Tr::tr("Episode limit"),
                      .moreRoundsText = Tr::tr("Allow %1 more episodes"),
                      .purposes = {"evaluate", "improve"},
                      .speaksOfActions = true,
                      .hasLessons = true},
            .step = step,
            .offers = offers,
            .readPartial = react::readPartial};
}

} // namespace reins::meta
