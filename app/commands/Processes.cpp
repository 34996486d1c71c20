#include "commands/Blocking.h"
#include "commands/Families.h"
#include "commands/JobText.h"
#include "commands/Paging.h"
#include "util/Tr.h"

#include <QTime>

namespace reins {

namespace {

using namespace std::chrono_literals;

int processNamedIn(const QJsonObject &args)
{
    return args.value("process").toInt();
}

CommandResult missingProcess(const Sandbox &sandbox, int number)
{
    const bool wasThere = sandbox.processes().wholeOutput(number).has_value();
    return {.ok = false,
            .output =
                wasThere
                    ? QString("Process %1 has ended. With an offset, read_process shows what it printed.")
                          .arg(number)
                    : QString("There is no process %1.").arg(number),
            .data = {{"process", number}}};
}

CommandResult describeProcess(const Sandbox &sandbox, RunningJob &job, int number, const QString &remark = {})
{
    JobResult news = newsOf(job, number, Job().mostCharacters);
    news.sandboxed = sandbox.policy().enabled && sandbox.problem().isEmpty();
    return describeJob(news, {}, sandbox, remark);
}

Result<CommandResult> readProcess(const std::shared_ptr<Sandbox> &sandbox, const QJsonObject &args,
                                  const std::stop_token &stop)
{
    constexpr qint64 longestWait = 3600;
    const int number = processNamedIn(args);
    const QString input = args.value("input").toString();
    if (args.value("offset").toInteger() > 0 && input.isEmpty()) {
        const std::optional<QString> whole = sandbox->processes().wholeOutput(number);
        return whole ? pageAskedFor(*whole, args, {}) : missingProcess(*sandbox, number);
    }
    const std::shared_ptr<RunningJob> job = sandbox->processes().job(number);
    if (!job)
        return missingProcess(*sandbox, number);
    if (!input.isEmpty()) {
        // A key such as Ctrl+C needs no Return.
        if (const Result<> typed =
                job->type(input.toUtf8() + (input.back() < u' ' ? QByteArray() : QByteArray("\n")));
            !typed)
            return failure(typed.error());
    }
    if (const qint64 seconds = std::min(args.value("wait").toInteger(), longestWait); seconds > 0)
        job->waitFor(RunningJob::State::Ended, QDeadlineTimer(std::chrono::seconds(seconds)), stop);
    else
        job->waitForNews(QDeadlineTimer(2s), stop);
    // The time keeps a patient agent from being taken for one in a loop.
    return describeProcess(*sandbox, *job, number,
                           job->state() == RunningJob::State::Ended
                               ? QString()
                               : "It is " + QTime::currentTime().toString() + u'.');
}

Result<CommandResult> stopProcess(const std::shared_ptr<Sandbox> &sandbox, const QJsonObject &args,
                                  const std::stop_token & /*stop*/)
{
    const int number = processNamedIn(args);
    const std::shared_ptr<RunningJob> job = sandbox->processes().job(number);
    if (!job)
        return missingProcess(*sandbox, number);
    const QString reason = QString("Process %1 was stopped.").arg(number);
    job->askToEnd(reason);
    job->end(reason, QDeadlineTimer(2s));
    CommandResult result = describeProcess(*sandbox, *job, number);
    result.ok = true;
    result.data.remove("exit_code");
    return result;
}

} // namespace

QList<Command> processCommands(const CommandSetup &setup)
{
    using enum ArgumentSpec::Type;
    // What is typed to a shell or an interpreter is code.
    const auto typing = [commandClass = classOfCode(setup.options.sandbox)](const QJsonObject &args) {
        return args.value("input").toString().isEmpty()
                   ? std::nullopt
                   : std::optional(
                         Escalation{.commandClass = commandClass,
                                    .question = Tr::tr("Type this to the process? It may run it as code."),
                                    .likeCommand = "execute_shell"});
    };
    return {
        {.spec = {.name = "read_process",
                  .description =
                      "See what a process has printed since you last looked, and whether it has ended.",
                  .arguments = {{"process", Integer},
                                {"wait", Integer, false, "Seconds to wait for its end."},
                                {"input", Text, false, "A line to type to it first."},
                                {"offset", Integer, false, "Read all its output instead, from this line."}},
                  .generates = {{"exit_code", Integer, false}},
                  .readsWorkspace = true,
                  .traits = {.standsInFor = "execute_shell"}},
         .run = blocking(std::bind_front(readProcess, setup.sandbox)),
         .escalation = typing},
        {.spec = {.name = "stop_process",
                  .description = "End a process with all that it has started.",
                  .arguments = {{"process", Integer}},
                  .traits = {.standsInFor = "execute_shell"}},
         .commandClass = CommandClass::Change,
         .touches = Touches::AnyFile,
         .run = blocking(std::bind_front(stopProcess, setup.sandbox))}};
}

} // namespace reins
