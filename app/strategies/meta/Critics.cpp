#include "strategies/meta/Critics.h"

#include "agent/LessonLists.h"
#include "chat/LenientJson.h"
#include "strategies/UnusableReplies.h"
#include "strategies/meta/Sections.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins::meta {

namespace {

/// The reason comes first, so that the verdict follows from it.
constexpr auto verdictSchema =
    R"({"type":"object","properties":{"reason":{"type":"string"},"accomplished":{"type":"boolean"}},)"
    R"("required":["reason","accomplished"],"additionalProperties":false})";

/// A single question about an episode. Its purpose names its template.
struct Critique
{
    QString purpose;
    QByteArray schema;
    /// What comes before and after the episode, for a window of the given size.
    std::function<QList<Section>(int window)> context;
};

Task<ChatReply> askCritic(Effects &effects, Critique critique, Episode episode, QList<Message> objection)
{
    constexpr int longestCritique = 4096;
    constexpr int largestWindow = 40'000;
    constexpr int leastEpisode = 100;
    const ModelInfo model = effects.modelFor(critique.purpose);
    const int wholeWindow = std::min(static_cast<int>(model.contextWindow / model.tokenScale), largestWindow);
    for (int window = wholeWindow;;) {
        const Message system(role::system, {sectionOf(effects, critique.purpose)});
        QList<Section> material = critique.context(window);
        const int room =
            (window * 2 / 3) - totalTokens(QList{system, Message(role::user, material)} + objection);
        if (room < leastEpisode) {
            effects.pause(StopCause::Context,
                          Tr::tr("The episode does not fit the context window of %1, even when it is cut. "
                                 "Shorten the goal, or use a larger window or another model.")
                              .arg(model.name));
            window = wholeWindow;
            continue;
        }
        material.append(episodeSection(effects, episode, room));
        ChatReply reply = co_await effects.ask(
            {.purpose = critique.purpose,
             .messages = QList{system, Message(role::user, material)} + objection,
             .maxTokens =
                 std::min({window / 4, longestCritique, model.maxOutput > 0 ? model.maxOutput : window}),
             .schema = critique.schema});
        if (reply.finish != Finish::Overflow)
            co_return reply;
        window = reply.serverWindow > 0 && reply.serverWindow < window ? reply.serverWindow : window * 3 / 4;
    }
}

template <typename T>
Task<T> critiqueOf(Effects &effects, const Episode &episode, const Critique &critique,
                   Result<T> (*read)(const QList<QJsonObject> &))
{
    const auto ask = [&effects, critique, episode](const QList<Message> &objection) {
        return askCritic(effects, critique, episode, objection);
    };
    return askUntilUsable<T>(effects, ask, [read](const ChatReply &reply) {
        const Result<FoundJson> found = findJson(withoutReasoning(reply.text), reply.finish);
        return found ? read(found->objects) : Result<T>(failure(found.error()));
    });
}

Result<Verdict> readVerdict(const QList<QJsonObject> &objects)
{
    std::optional<Verdict> verdict;
    for (const QJsonObject &object : objects) {
        const QString said = toDisplayText(object["accomplished"]).toLower();
        if (said != "true" && said != "false")
            continue;
        if (verdict && verdict->accomplished != (said == "true"))
            return failure("Your reply has two verdicts that disagree. Give one.");
        verdict = Verdict{said == "true", toDisplayText(object["reason"])};
    }
    if (!verdict)
        return failure(R"(Reply with one JSON object: "reason", and "accomplished" as true or false.)");
    return *verdict;
}

} // namespace

Result<Lessons> readLessons(const QList<QJsonObject> &objects)
{
    std::optional<Lessons> lessons;
    for (const QJsonObject &object : objects) {
        if (!object.contains("constraints") && !object.contains("tips"))
            continue;
        lessons = lessons.value_or(Lessons());
        lessons->constraints.append(toDisplayText(object["constraints"]));
        lessons->tips.append(toDisplayText(object["tips"]));
    }
    if (!lessons)
        return failure(R"(Reply with one JSON object that has the lists "constraints" and "tips".)");
    return *lessons;
}

Task<Verdict> askEvaluator(Effects &effects, Progress progress)
{
    const auto context = [&](int /*window*/) { return QList{goalSection(effects, progress)}; };
    co_return co_await critiqueOf(effects, progress.episode, {"evaluate", verdictSchema, context},
                                  readVerdict);
}

Task<Lessons> askImprover(Effects &effects, Progress progress)
{
    const auto context = [&](int window) {
        const QString verdict = framedData(effects, progress.episode.verdict, window / 10);
        return promptSections(effects, progress, window)
               << goalSection(effects, progress) << sectionOf(effects, "failure", {{"verdict", verdict}});
    };
    const Lessons said =
        co_await critiqueOf(effects, progress.episode, {"improve", lessonsSchema, context}, readLessons);
    const Lessons known = progress.lessons(effects);
    const QStringList constraints = newLessons(said.constraints, known.constraints);
    co_return Lessons{.constraints = constraints,
                      .tips = newLessons(said.tips, known.tips + known.constraints + constraints)};
}

} // namespace reins::meta
