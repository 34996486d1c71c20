#include "engine/RunRecord.h"

#include "core/Json.h"
#include "core/Links.h"
#include "engine/Checkpoint.h"
#include "engine/StepSetup.h"

namespace reins {

QList<EventType> RunRecord::optionEvents()
{
    return {EventType::Run, EventType::Options, EventType::Agent};
}

void RunRecord::apply(const Event &event)
{
    const QJsonObject &data = event.data;
    recording.add(event);
    watchLinks(event);
    breakpoints.see(event);
    seenFiles.see(event);
    switch (event.type) {
    case EventType::Run:
    case EventType::Options:
        options = RunOptions::fromJson(data["options"].toObject());
        break;
    case EventType::Agent:
        options.agent = AgentProfile::fromJson(data);
        if (event.effect().isEmpty())
            inbox.append(event);
        break;
    case EventType::Message:
        inbox.append(event);
        // The user may well be asking for the same again.
        loops.reset();
        calls.reset();
        // A rewind begins with a snapshot.
        commandActedLast = commandActedLast && !data.contains("rewind");
        stepsBeforeMessage = data.contains("rewind") ? stepsBeforeMessage : finishedSteps;
        break;
    case EventType::Value:
        applyValue(event);
        break;
    case EventType::Files:
        applyFiles(data);
        break;
    case EventType::Reply:
    case EventType::Embedding:
        applyReply(data);
        break;
    case EventType::Note:
        if (data["kind"].toString() == "window") {
            serverWindows = data["windows"].toObject();
            windowServer = data["server"].toString();
        }
        break;
    case EventType::Decision:
        commandActedLast = commandActedLast || recording.effect(event.effect()).approved();
        break;
    case EventType::Result:
        applyResult(event);
        break;
    case EventType::Checkpoint:
        applyCheckpoint(event);
        break;
    case EventType::Tools:
        mcpTools = data["tools"].toArray();
        break;
    case EventType::End:
        commandActedLast = false;
        if (data["cause"].toString() == nameOf(StopCause::Loop))
            loops.reset();
        break;
    default:
        break;
    }
}

void RunRecord::applyReply(const QJsonObject &reply)
{
    const Usage usage = Usage::fromJson(reply["usage"].toObject());
    if (reply["finish"].toString() != nameOf(Finish::Overflow)) {
        tokens += usage.total();
        cost += reply["cost"].toDouble();
        costKnown = costKnown && reply.contains("cost");
    }
    // In a short request the chat template outweighs the text. A ratio far from 1 is no count of this
    // request, and a low one may mean that the server cut it.
    constexpr int shortestSample = 300;
    const double estimate = reply["estimated_prompt_tokens"].toDouble();
    if (estimate >= shortestSample && !usage.estimated) {
        const double ratio = static_cast<double>(usage.promptTokens) / estimate;
        if (ratio >= 0.5 && ratio <= 4)
            m_latestTokenScale = std::max(ratio, 0.75);
    }
}

void RunRecord::applyResult(const Event &event)
{
    const CommandOutcome outcome = recording.effect(event.effect()).outcome();
    if (!outcome.result.keep.isEmpty())
        kept.append(outcome.result.keep);
    const QJsonObject &data = outcome.result.data;
    if (data.contains("exit_code")) {
        lastProgram = outcome.result.ok ? Program::Passed : Program::Failed;
        brokenFile.clear();
    } else if (const auto access = FileAccess::fromJson(data["file"]);
             access && access->kind != FileAccess::Kind::Read) {
        lastProgram = Program::NotRunSinceEdit;
        if (data["syntax_error"].toBool())
            brokenFile = access->path;
        else if (brokenFile == access->path)
            brokenFile.clear();
    }
    if (outcome.kind == CommandOutcome::Kind::Rejected || recording.effect(event.effect()).canLoop())
        calls.see(outcome.call, {});
    if (recording.effect(event.effect()).canLoop())
        loops.see(outcome.call, outcome.result);
}

void RunRecord::applyValue(const Event &event)
{
    if (event.effect() == projectEffect)
        project = Project::fromJson(event.data["value"].toObject());
    else if (const std::optional<StepSetup> setup = StepSetup::fromEvent(event))
        serverTraits = setup->models.value(options.model).server;
}

void RunRecord::applyFiles(const QJsonObject &snapshot)
{
    constexpr qsizetype mostKept = 30;
    if (snapshot["by"] != "agent")
        return;
    for (const QJsonValue change : snapshot["changes"].toArray()) {
        const QString path = change["path"].toString();
        if (changedFiles.size() < mostKept && change["kind"] != "folder" && !path.contains("__pycache__/")
            && !changedFiles.contains(path))
            changedFiles.append(path);
    }
}

void RunRecord::watchLinks(const Event &event)
{
    const QJsonObject &data = event.data;
    const auto linksIn = [](const QJsonValue &value) { return findLinks(toDisplayText(value)); };
    switch (event.type) {
    case EventType::Run:
        links.read(linksIn(data["options"]["task"]) + linksIn(data["options"]["agent"]));
        break;
    case EventType::Agent:
        if (event.effect().isEmpty())
            links.witness(linksIn(data));
        break;
    case EventType::Message:
    case EventType::Answer:
        links.witness(linksIn(data["text"]));
        break;
    case EventType::Reply:
        links.claim(linksIn(data["text"]));
        break;
    case EventType::Command:
        links.claim(linksIn(data["args"]));
        break;
    case EventType::Source:
        links.witness(toStringList(data["links"]) << data["url"].toString());
        break;
    case EventType::Result:
        if (data["ok"].toBool()) {
            links.witness(toStringList(data["data"]["urls"]));
            links.read(linksIn(data["output"]));
        }
        break;
    default:
        break;
    }
}

void RunRecord::applyCheckpoint(const Event &event)
{
    const QJsonObject &data = event.data;
    if (data["interrupted"].toBool()) {
        interrupted += recording.decidedCommands();
    } else {
        applyChange(state, data);
        stateVersion = data["state_version"].toInt();
        answer = data.contains("answer") ? std::optional(data["answer"].toString()) : std::nullopt;
        failedCheck =
            data.contains("failed_check") ? std::optional(data["failed_check"].toString()) : std::nullopt;
        interrupted.clear();
        inbox.removeIf(
            [read = data["read_through"].toInteger()](const Event &input) { return input.seq <= read; });
    }
    finishedSteps = event.step;
    tokenScale = m_latestTokenScale;
    if (answer)
        changedFiles.clear();
    recording = {};
    commandActedLast = false;
}

} // namespace reins
