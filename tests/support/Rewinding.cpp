#include "support/Rewinding.h"

#include "support/Await.h"
#include "support/MetaScript.h"
#include "support/Plans.h"
#include "support/ToolScript.h"

#include <QUuid>

namespace reins::test {

QString rewindAll(EngineRig &rig, const RewindTarget &target)
{
    const Result<QList<PathChange>> changes = await(previewRewind(*rig.engine, rig.run, target));
    if (!changes)
        return changes.error();
    const Result<RewindOutcome> outcome = await(applyRewind(*rig.engine, rig.run, target, *changes));
    return outcome ? outcome->problems.join('\n') : outcome.error();
}

ForkRequest forkRequestAt(EngineRig &rig, int step, ForkRequest::Start start)
{
    const ForkPoint point = await(forkPoint(*rig.engine, rig.run, step)).value_or(ForkPoint());
    ForkRequest request{.parent = rig.run,
                        .step = step,
                        .options = point.options,
                        .start = start,
                        .reply = point.reply.value_or(QString())};
    request.options.workspace = rig.folder.filePath(QUuid::createUuid().toString(QUuid::Id128));
    return request;
}

QString followFork(EngineRig &rig, const ForkRequest &request)
{
    const Result<QString> fork = await(rig.engine->startFork(request, rig.secrets));
    if (!fork)
        return fork.error();
    rig.run = *fork;
    rig.options = request.options;
    return {};
}

static HttpResponse replyForNote(const QString &strategy, const HttpRequest &request)
{
    const QByteArray purpose = request.headers["x-reins-purpose"];
    // Only an edit can change a note that is there and has not been read.
    const bool isThere = request.body.contains("<result>\\nnote.txt");
    const QString command = isThere ? QString("edit_file") : QString("write_to_file");
    const QJsonObject note = isThere
                                 ? QJsonObject{{"filename", "note.txt"}, {"old", "mine\n"}, {"new", "first"}}
                                 : QJsonObject{{"filename", "note.txt"}, {"text", "first"}};
    const bool written = request.body.count("note.txt") > (isThere ? 1 : 0);
    if (purpose == "plan")
        return replyTo(request, planOf({nodeOf(written ? 2 : 1, "write_to_file",
                                               "'filename': 'note.txt', 'text': 'first'")}));
    if (purpose == "write-code")
        return replyTo(request, "```python\nopen('note.txt', 'w').write('first')\n```");
    if (purpose == "review")
        return replyTo(request, R"({"passed": true, "feedback": "Fine."})");
    if (purpose == "evaluate")
        return replyTo(request, verdictText(true, "Yes."));
    if (purpose == "improve")
        return replyTo(request, lessonsText({}, {}));
    if (purpose != "step")
        return replyTo(request, "Write the note.");

    if (strategy == "autogpt")
        return replyTo(request, written ? proposalText("task_complete", {{"reason", "Done."}})
                                        : proposalText(command, note));
    if (strategy == "tools")
        return written ? replyTo(request, "Done.")
                       : replyTo(request, "Writing.", {callOf("w", command, note)});
    if (written)
        return replyTo(request, "Final Answer: Done.");
    if (strategy == "meta")
        return replyTo(request, shellActionText("printf first > note.txt"));
    return replyTo(request, "Thought: Write it.\nAction: " + command
                                + "\nAction Input: " + QString::fromUtf8(toJsonText(note)));
}

void scriptNote(EngineRig &rig, const QString &strategy)
{
    rig.options.strategy = strategy.section('/', 0, 0);
    rig.options.api = enumNamed<Api>(strategy.section('/', 1)).value_or(Api::Auto);
    if (rig.options.strategy != "autogpt") {
        rig.options.agent = {};
        rig.options.task = "Write the note";
    }
    rig.model.setFallback(std::bind_front(replyForNote, rig.options.strategy));
}

void addStrategyRows()
{
    QTest::addColumn<QString>("strategy");
    for (const char *name :
         {"autogpt", "react", "code", "meta", "graph", "tools", "tools/responses", "tools/messages"})
        QTest::newRow(name) << QString::fromUtf8(name);
}

} // namespace reins::test
