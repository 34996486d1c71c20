#include "strategies/code/Briefing.h"

#include "agent/Arguments.h"
#include "agent/Shorten.h"
#include "strategies/PictureSections.h"
#include "strategies/ProjectSections.h"
#include "strategies/ResultFrame.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins::code {

static QString surroundingsOf(const Effects &effects)
{
    const SandboxPolicy &sandbox = effects.options().sandbox;
    const QString network = sandbox.network || !sandbox.enabled
                                ? QString("It has the network.")
                                : QString("If it needs the network, the user is asked to grant it.");
    const QString packages = findCommand(effects.commands(), "install_python_package")
                                 ? QString("Prefer the standard library. A missing package is installed when "
                                           "its import fails, so never call pip.")
                                 : QString("No package can be installed, so keep to the standard library.");
    return effects.prompts().render(
        "code/surroundings",
        {{"seconds", QString::number(sandbox.timeoutSeconds)}, {"network", network}, {"packages", packages}});
}

/// Each material is cut to `share` tokens.
static QList<Message> composeBriefing(const Effects &effects, const Work &work, const Briefing &briefing,
                                      int share)
{
    const auto framed = [&effects](const QString &name, const QString &text) {
        return effects.section(name, effects.prompts().render("code/" + name, {{"text", text}}));
    };
    const int window = effects.modelFor(briefing.purpose).contextWindow;
    QList<Section> sections{workspaceSection(effects, window), framed("task", work.task)};
    sections += sectionsThatFit(effects, work.pictures, window);
    for (const auto &[name, text] : briefing.materials) {
        if (!text.isEmpty())
            sections.append(framed(name, shortenToTokens(effects, text.trimmed(), share)));
    }
    sections.append(
        effects.section("request", effects.prompts().render("code/" + briefing.purpose + "-now")));
    const QString role =
        effects.prompts().render("code/" + briefing.purpose, {{"surroundings", surroundingsOf(effects)}});
    return {
        Message(role::system, QList{effects.section("role", role)} + instructionSections(effects, window)),
        Message(role::user, sections)};
}

/// Nothing when even the shortest form is too long.
static std::optional<QList<Message>> fitBriefing(const Effects &effects, const Work &work,
                                                 const Briefing &briefing, int room)
{
    constexpr int leastShare = 60;
    for (int share = room; share >= leastShare; share = share * 4 / 5) {
        QList<Message> messages = composeBriefing(effects, work, briefing, share);
        if (totalTokens(messages) <= room)
            return messages;
    }
    return std::nullopt;
}

static void prepareMaterials(const Effects &effects, const Work &work, QList<Material> &materials)
{
    constexpr int longestOutcome = 6000;
    for (Material &material : materials) {
        if (material.name == "outcome" || material.name == "gathered") {
            material.text = keptInResultFrame(shortenToTokens(effects, material.text, longestOutcome));
        }
    }
    materials.append({"comments", toDisplayText(QJsonArray::fromStringList(work.comments))});
}

Task<ChatReply> askWithin(Effects &effects, Work &work, Briefing briefing, QList<Message> objection)
{
    constexpr int overflowsAllowed = 4;
    constexpr int longestReply = 16'384;
    prepareMaterials(effects, work, briefing.materials);
    const ModelInfo model = effects.modelFor(briefing.purpose);
    const QString owner = model.name + ' ' + QString::number(model.contextWindow);
    for (int overflows = 1;; ++overflows) {
        const int window = work.windows.value(owner).toInt(model.contextWindow);
        const int replyRoom = std::min({briefing.longReply ? window * 3 / 8 : window / 4, longestReply,
                                        model.maxOutput > 0 ? model.maxOutput : longestReply});
        const int room =
            static_cast<int>(((window * 0.95) - replyRoom) / model.tokenScale) - totalTokens(objection);
        const std::optional<QList<Message>> messages = fitBriefing(effects, work, briefing, room);
        if (messages) {
            const ChatRequest request{.purpose = briefing.purpose,
                                      .messages = *messages + objection,
                                      .maxTokens = replyRoom,
                                      .schema = briefing.schema};
            ChatReply reply = co_await effects.ask(request);
            if (reply.finish != Finish::Overflow)
                co_return reply;
            const int sent = static_cast<int>(request.tokens() * model.tokenScale) + replyRoom;
            const bool named = reply.serverWindow > 0 && reply.serverWindow < window;
            const int smaller = named ? reply.serverWindow : std::min(window, sent) * 3 / 4;
            work.windows[owner] = smaller;
            effects.note(Note::notice(
                Tr::tr("The server found the prompt too long. Fitting it into %1 tokens.").arg(smaller)));
        }
        if (!messages || overflows % overflowsAllowed == 0) {
            effects.pause(
                StopCause::Context,
                Tr::tr("The prompt does not fit a context window of %1 tokens, even with the program "
                       "and its output cut. Shorten the task, or use a larger window or another model.")
                    .arg(window));
            work.windows.remove(owner);
        }
    }
}

} // namespace reins::code
