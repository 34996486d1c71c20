#include "strategies/code/Rounds.h"

#include "core/Arguments.h"
#include "core/Shorten.h"
#include "core/Tr.h"
#include "strategies/code/Execution.h"
#include "strategies/code/Gathering.h"
#include "strategies/code/Roles.h"

namespace reins::code {

static bool runsUnasked(const RunOptions &options)
{
    const ApprovalMode needed = options.sandbox.network ? ApprovalMode::All : ApprovalMode::Workspace;
    return options.approval.allow.contains("execute_python_file")
           || (options.sandbox.enabled && options.approval.mode >= needed);
}

static Task<> offerNextRound(Effects &effects, Work &work)
{
    const Advice advice = co_await effects.consult(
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
    QJsonObject note{{"passed", passed}, {"feedback", verdict.feedback}};
    if (verdict.passed && !passed)
        note["overruled"] = Tr::tr("The reviewer passed it, but the program did not exit with 0.");
    note["text"] = QStringList{passed ? Tr::tr("Passed.") : Tr::tr("Not passed."),
                               note.value("overruled").toString(), verdict.feedback}
                       .join(' ')
                       .simplified();
    effects.note("code-review", note);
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

Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    Work work = Work::fromJson(state.values);
    if (work.awaitsUser)
        co_await offerNextRound(effects, work);
    pauseUnlessRoundPossible(effects, work);
    work.hear(effects.situation(), effects.options());
    if (work.brief.isEmpty()) {
        work.brief = co_await refine(effects, work);
        effects.note("code-task", {{"text", work.brief}});
    }

    ++work.round;
    effects.note("code-round", {{"round", work.round}, {"text", Tr::tr("Round %1").arg(work.round)}});
    co_await gather(effects, work);
    const QString instructions = co_await instruct(effects, work);
    effects.note("code-instructions", {{"text", instructions}});
    const QString program = co_await writeCode(effects, work, instructions);
    effects.note("code-program", {{"text", program}, {"previous", work.program}});
    work.program = program;
    const Execution execution = co_await tryProgram(effects, work);
    const bool passed = !execution.rejected && co_await judge(effects, work, execution);

    work.failedRounds = passed ? 0 : work.failedRounds + 1;
    work.awaitsUser = !passed && !execution.rejected && work.failedRounds < effects.options().rounds;
    state.values = work.toJson();
    co_return passed ? StepOutcome{.answer = answerOf(effects, work, execution), .checked = true}
                     : StepOutcome();
}

} // namespace reins::code
