#include "strategies/code/Rounds.h"

#include "agent/Arguments.h"
#include "agent/Shorten.h"
#include "strategies/code/Execution.h"
#include "strategies/code/Gathering.h"
#include "strategies/code/Roles.h"
#include "util/Tr.h"

namespace reins::code {

static bool runsUnasked(const RunOptions &options)
{
    const ApprovalMode needed = options.sandbox.network ? ApprovalMode::All : ApprovalMode::Workspace;
    return options.approval.allow.contains("execute_python_file")
           || (options.sandbox.enabled && options.approval.mode >= needed);
}

static Task<> offerNextRound(Effects &effects, Work &work)
{
    const ConsultationAnswer advice = co_await effects.consult(
        {.topic = "round",
         .question = Tr::tr("Round %1 did not pass. Go on to the next?").arg(work.round),
         .choices = {{"continue", Tr::tr("Continue")},
                     {"comment", Tr::tr("Comment"), true},
                     {"stop", Tr::tr("Stop")}},
         .automatic = runsUnasked(effects.options())});
    work.addComment(advice.text);
    if (advice.choice == "stop")
        effects.pause(StopCause::User,
                      Tr::tr("You stopped after round %1. Resume for another.").arg(work.round));
}

static void pauseUnlessRoundPossible(Effects &effects, const Work &work)
{
    for (const QString &needed : QStringList{"write_to_file", "execute_python_file"}) {
        while (!findCommand(effects.commands(), needed))
            effects.pause(StopCause::Unachieved,
                          Tr::tr("The code strategy needs %1, which is denied or switched off.").arg(needed));
    }
    while (work.failedRounds >= effects.options().rounds)
        effects.pause(
            StopCause::Rounds,
            Tr::tr("No program has passed by round %1. Allow more rounds to carry on.").arg(work.round));
}

/// The reviewer's word is not enough: the program must have exited with 0, and the user's check must pass.
static Task<bool> judge(Effects &effects, Work &work, Execution execution)
{
    const Review verdict = co_await review(effects, work);
    work.feedback = verdict.feedback;
    const bool passed = verdict.passed && execution.succeeded;
    const QString overruled = verdict.passed && !passed
                                  ? Tr::tr("The reviewer passed it, but the program did not exit with 0.")
                                  : QString();
    const QStringList words{passed ? Tr::tr("Passed.") : Tr::tr("Not passed."), overruled, verdict.feedback};
    effects.note({Note::Kind::CodeReview, words.join(' ').simplified(),
                  ReviewNote{passed, verdict.feedback, overruled}});
    if (!passed)
        co_return false;

    const CommandResult check = co_await effects.check();
    if (!check.ok)
        work.addToOutcome("The user's check fails:\n" + check.output);
    co_return bool(check.ok);
}

static QString answerOf(const Effects &effects, const Work &work, const Execution &execution)
{
    constexpr int longestPrinted = 2000;
    const QString answer =
        (shortenToTokens(effects, execution.printed, longestPrinted) + "\n\n" + work.feedback).trimmed();
    return answer.isEmpty() ? Tr::tr("The program passed its review.") : answer;
}

static Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    Work work = Work::fromJson(state.values);
    if (work.awaitsUser)
        co_await offerNextRound(effects, work);
    pauseUnlessRoundPossible(effects, work);
    work.hear(effects.situation(), effects.options());
    if (work.brief.isEmpty()) {
        work.brief = co_await refine(effects, work);
        effects.note({Note::Kind::CodeTask, work.brief});
    }

    ++work.round;
    effects.note({Note::Kind::CodeRound, Tr::tr("Round %1").arg(work.round), RoundNote{work.round}});
    co_await gather(effects, work);
    const QString instructions = co_await instruct(effects, work);
    effects.note({Note::Kind::CodeInstructions, instructions});
    const QString program = co_await writeCode(effects, work, instructions);
    effects.note({Note::Kind::CodeProgram, program, ProgramNote{work.program}});
    work.program = program;
    const Execution execution = co_await tryProgram(effects, work);
    const bool passed = !execution.rejected && co_await judge(effects, work, execution);

    work.failedRounds = passed ? 0 : work.failedRounds + 1;
    work.awaitsUser = !passed && !execution.rejected && work.failedRounds < effects.options().rounds;
    state.values = work.toJson();
    co_return passed ? StepOutcome{.answer = answerOf(effects, work, execution), .checked = true}
                     : StepOutcome();
}

Strategy strategy()
{
    return {.guide = {.name = "code",
                      .title = Tr::tr("Program"),
                      .goodFor = Tr::tr("A job that one Python program can do"),
                      .taskLabel = Tr::tr("Task"),
                      .taskHint = Tr::tr("What should the program do?"),
                      .mainTemplate = "code/write-code",
                      .roundsLabel = Tr::tr("Round limit"),
                      .moreRoundsText = Tr::tr("Allow %1 more rounds"),
                      .roles = {{"refine", Tr::tr("Refiner's model")},
                                {"instruct", Tr::tr("Instructor's model")},
                                {"write-code", Tr::tr("Programmer's model")},
                                {"review", Tr::tr("Reviewer's model")}},
                      .purposes = {"refine", "gather", "instruct", "write-code", "review"}},
            .step = step,
            .takesTurns = false};
}

} // namespace reins::code
