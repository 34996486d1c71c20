#include "strategies/Conversation.h"

#include "agent/Shorten.h"
#include "strategies/PictureSections.h"
#include "strategies/ProjectSections.h"
#include "strategies/ResultFrame.h"
#include "strategies/Trimming.h"
#include "strategies/UserWords.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QCryptographicHash>

namespace reins {

constexpr int longestResult = 8'000;
constexpr int overflowsAllowed = 4;

Conversation::Conversation(Effects &effects, AgentState &state)
    : m_effects(effects)
    , m_state(state)
{
    // Signatures and encrypted reasoning are good only for the model that wrote them.
    const QJsonValue author = state.values.value("provider_fields_of");
    if (author.isString() && author != effects.options().modelFor("step")) {
        for (Message &message : state.history)
            message = message.withoutProviderFields();
        state.values.remove("provider_fields_of");
    }
}

void Conversation::setFrame(const QList<Section> &common, const QList<Section> &own, QList<Section> closing)
{
    const QList<Section> instructions = instructionSections(m_effects, window());
    if (const QString cut = instructions.value(0).origin.leftOut;
        cut != m_state.values.value("instructions_cut").toString()) {
        m_state.values["instructions_cut"] = cut;
        if (!cut.isEmpty())
            m_effects.note(Note::warning(cut));
    }
    m_system = common + instructions + own;
    m_workspace = workspaceSection(m_effects, window());
    m_task = m_effects.section("opening", m_effects.prompts().render("history/opening"));
    m_closing = std::move(closing);
}

void Conversation::setTask(Section task)
{
    m_task = std::move(task);
}

void Conversation::setTools(QList<Tool> tools)
{
    m_tools = std::move(tools);
}

Section Conversation::ofThisStep(const QString &label, const QString &text) const
{
    Section section = m_effects.section(label + ", step " + QString::number(m_effects.step()), text);
    section.step = m_effects.step();
    return section;
}

void Conversation::addSituation(const Situation &situation)
{
    for (const CommandOutcome &outcome : situation.interrupted) {
        const QString args = shortenToTokens(m_effects, toDisplayText(outcome.call.args), 200);
        addPrompt("interruption", "history/interrupted", {{"command", outcome.call.name}, {"args", args}});
        addOutcome(outcome);
    }
    if (situation.failedCheck) {
        const QString output =
            shortenToTokens(m_effects, *situation.failedCheck, std::min(historyRoom() / 2, longestResult));
        addPrompt("failed check", "history/failed-check", {{"output", keptInResultFrame(output)}});
    }
    for (const auto &[number, ending] : situation.endedProcesses.asKeyValueRange()) {
        addPrompt("ended process", "history/process-ended",
                  {{"process", number}, {"ending", keptInResultFrame(ending)}});
    }
    if (situation.agent)
        addPrompt("new goals", "history/goals-changed");
    for (const QString &message : situation.messages) {
        addPrompt("user's message", "history/message", {{"text", message}});
        m_effects.remember({.kind = Memory::Kind::Step, .text = "The user said: " + message});
    }
    addPictures(situation.pictures, {});
    if (!situation.pictures.isEmpty())
        m_state.values[attachedPictures] = toJsonArray(
            withLatest(fromJsonArray<Picture>(m_state.values.value(attachedPictures)), situation.pictures));
    if (!situation.messages.isEmpty())
        setRecallQuery(situation.messages.join('\n') + '\n' + m_state.values.value("thought").toString());
}

void Conversation::addReply(const QString &label, const QString &text, const QList<ToolCall> &calls)
{
    constexpr int callFraming = 8;
    const ChatReply reply = std::exchange(m_latestReply, {});
    Section words = ofThisStep(label, text);
    words.provider = reply.provider;
    bool hasProviderFields = !reply.provider.isEmpty();
    QList<Section> sections;
    for (const ToolCall &call : calls) {
        Section section = ofThisStep("call", call.arguments);
        section.part = CallPart{call.id, call.name};
        section.provider = call.provider;
        section.hiddenTokens = callFraming + m_effects.countTokens(call.name);
        sections.append(section);
        hasProviderFields = hasProviderFields || !call.provider.isEmpty();
    }
    if (hasProviderFields) {
        // Reasoning that goes back fills the window as it did when it was written, whatever its encoding.
        const int visible = m_effects.countTokens(reply.text + reply.callsText());
        words.hiddenTokens =
            std::clamp(static_cast<int>(reply.usage.completionTokens) - visible, 0, replyRoom());
        m_state.values["provider_fields_of"] = m_effects.options().modelFor("step");
    }
    if (!text.isEmpty() || calls.isEmpty() || hasProviderFields)
        sections.prepend(words);
    appendMerged(m_state.history, Message(role::assistant, sections));
}

void Conversation::add(Section section, const QString &callId)
{
    section.part = textOrResult(callId);
    appendMerged(m_state.history, Message(callId.isEmpty() ? role::user : role::tool, {section}));
}

void Conversation::addPictures(const QList<Picture> &pictures, const QString &callId)
{
    // A result is known by its first section, and the pictures come after that.
    for (const Picture &picture : pictures) {
        Section section = pictureSection(m_effects, picture);
        section.label += ", step " + QString::number(m_effects.step());
        section.step = m_effects.step();
        if (m_state.history.isEmpty() || m_state.history.constLast().answers() != callId
            || m_state.history.constLast().role() == role::assistant)
            m_state.history.append(Message(role::user, {section}));
        else
            m_state.history.last() = Message(m_state.history.constLast().role(),
                                             m_state.history.constLast().sections() + QList{section});
    }
}

void Conversation::addPrompt(const QString &label, const QString &prompt, const Prompts::Values &values,
                             const QString &callId)
{
    add(ofThisStep(label, m_effects.prompts().render(prompt, values)), callId);
}

void Conversation::addResult(const CommandOutcome &outcome, const QString &callId, int room)
{
    const QString output = keptInResultFrame(outcome.result.output);
    std::optional<PageSpan> span = PageSpan::fromJson(outcome.result.data["page"]);
    QString shown;
    if (span) {
        // A small model takes minutes over a full page, and finds a line better by searching.
        constexpr int glimpse = 200;
        const bool tooLong = m_effects.model().server.servesSmallModels && span->first == 1
                             && !span->file.isEmpty() && m_effects.countTokens(output) > 2 * room;
        const TextPage page =
            shortenToTokens(m_effects, TextPage{output, *span}, tooLong ? std::min(glimpse, room) : room);
        shown = tooLong ? page.text + '\n' + m_effects.prompts().render("history/long-file") : page.text;
        if (std::exchange(span, page.span) != page.span)
            notePageCut(m_effects, page.span);
    } else {
        const int process = outcome.result.data["process"].toInt();
        shown =
            shortenToTokens(m_effects, output, room,
                            process > 0 ? m_effects.prompts().render("history/cut-output",
                                                                     {{"process", QString::number(process)}})
                                        : m_effects.prompts().render("history/cut"));
    }
    Section section = ofThisStep(
        "result", m_effects.prompts().render(
                      "history/result", {{"command", outcome.call.name},
                                         {"status", outcome.result.ok ? QString("ok") : QString("failed")},
                                         {"output", shown}}));
    section.page = span;
    add(section, callId);
    addPictures(outcome.result.pictures, callId);
}

void Conversation::addOutcome(const CommandOutcome &outcome, const QString &callId, int calls)
{
    constexpr int warnAtRepeats = 3;
    constexpr int shortestResult = 60;
    const QString &command = outcome.call.name;
    const QString &output = outcome.result.output;
    const int room = std::clamp(historyRoom() / 2 / calls, shortestResult, longestResult);
    if (outcome.kind == CommandOutcome::Kind::Rejected) {
        addPrompt("rejection", "history/rejected",
                  {{"command", command}, {"feedback", output.isEmpty() ? QString("(none given)") : output}},
                  callId);
        return;
    }
    if (outcome.edited)
        addPrompt("edit", "history/edited",
                  {{"args", shortenToTokens(m_effects, toDisplayText(outcome.call.args), room / 2)}}, callId);

    // The user's answer is to be followed, which data is not.
    const QJsonObject &data = outcome.result.data;
    if (m_effects.traitsOf(command).role == CommandTraits::Role::Ask && !data["input"].toString().isEmpty()
        && !data["assumed"].toBool())
        addPrompt("answer", "history/answer",
                  {{"text", output},
                   {"question",
                    shortenToTokens(m_effects, outcome.call.args["question"].toString(), shortestResult)}},
                  callId);
    else
        addResult(outcome, callId, room);
    if (outcome.repeats >= warnAtRepeats) {
        addPrompt("loop warning", "history/repeating", {{"count", QString::number(outcome.repeats)}}, callId);
        m_effects.note(Note::warning(Tr::tr("The agent is repeating itself, and has been told so.")));
    }
}

void Conversation::setRecallQuery(const QString &thought)
{
    constexpr int longestThought = 1000;
    m_state.values["thought"] = thought.left(longestThought);
}

void Conversation::rememberStep(const QString &thought, const CommandOutcome &outcome)
{
    constexpr int longestMemory = 100'000;
    // Recalling what was recalled would only crowd out the original.
    if (m_effects.traitsOf(outcome.call.name).role == CommandTraits::Role::Recall)
        return;
    const QString verdict = outcome.kind == CommandOutcome::Kind::Rejected ? QString("Rejected by the user: ")
                                                                           : QString("Result: ");
    const QString text = outcome.call.name + ' ' + toDisplayText(outcome.call.args).left(longestMemory) + '\n'
                         + verdict + outcome.result.output.left(longestMemory) + "\nThought: " + thought;
    m_effects.remember({.kind = Memory::Kind::Step, .text = text});
}

Task<ChatReply> Conversation::ask(ChatRequest request)
{
    for (const Message &message : std::as_const(request.messages))
        appendMerged(m_state.history, message);
    request.tools = m_tools;
    for (int overflows = 1;; ++overflows) {
        const bool fits = co_await fitHistory();
        if (fits) {
            if (!m_closed)
                addClosing(co_await recalled());
            request.messages = compose();
            request.maxTokens = replyRoom();
            ChatReply reply = co_await m_effects.ask(request);
            m_latestReply = request.purpose == "step" ? reply : ChatReply();
            if (reply.finish != Finish::Overflow)
                co_return reply;
            shrinkWindow(request, reply);
        }
        if (!fits || overflows % overflowsAllowed == 0) {
            m_effects.pause(StopCause::Context, Tr::tr("The prompt does not fit a context window of %1 "
                                                       "tokens, even with its history cut. Shorten the "
                                                       "goals, send a shorter message, offer fewer commands, "
                                                       "or use a larger window or another model.")
                                                    .arg(window()));
            m_state.values.remove("window");
        }
    }
}

Task<> Conversation::reviewOwnProposal(QString strategy)
{
    m_closing.clear();
    addPrompt("request for a review", strategy + "/self-review");
    const ChatReply review = co_await ask({.purpose = "self-review", .mayCallTools = m_tools.isEmpty()});
    m_effects.note({Note::Kind::SelfReview, review.text});
    addReply("review", review.text.isEmpty() ? QString("(nothing)") : review.text);
    addPrompt("after the review", strategy + "/reviewed");
}

static int firstStepIn(const QList<Message> &history, int otherwise)
{
    for (const Message &message : history) {
        for (const Section &section : message.sections()) {
            if (section.step > 0)
                return section.step;
        }
    }
    return otherwise;
}

/// A fork's memories have new ids.
static QString keyOfMemory(const Memory &memory)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(memory.text.toUtf8(), QCryptographicHash::Sha256).toHex().left(12));
}

Task<QList<Section>> Conversation::recalled()
{
    const QString thought = m_state.values.value("thought").toString();
    QList<Memory> memories = co_await m_effects.recall(
        {.text = thought, .beforeStep = firstStepIn(m_state.history, m_effects.step()), .limit = 3});
    QJsonArray inView = m_state.values.value("recalled").toArray();
    memories.removeIf([&inView](const Memory &memory) { return inView.contains(keyOfMemory(memory)); });

    const auto framed = [this](const QStringList &texts) {
        return m_effects.section(
            "recalled", m_effects.prompts().render("history/recalled",
                                                   {{"memories", keptInResultFrame(texts.join("\n\n"))}}));
    };
    QStringList texts;
    for (const Memory &memory : std::as_const(memories)) {
        const int room = asideRoom() - framed(texts).tokens - 4;
        if (texts.isEmpty() || m_effects.countTokens(memory.forModel()) <= room) {
            texts.append(shortenToTokens(m_effects, memory.forModel(), room));
            inView.append(keyOfMemory(memory));
        }
    }
    if (texts.isEmpty())
        co_return QList<Section>();
    m_state.values["recalled"] = inView;
    Section section = framed(texts);
    if (texts.size() < memories.size())
        section.origin.leftOut = Tr::tr("Only %1 of %2 matching memories fit their share of the window.")
                                     .arg(texts.size())
                                     .arg(memories.size());
    co_return QList{section};
}

void Conversation::addClosing(const QList<Section> &memories)
{
    // After a call's result they join that result: a user's message there would begin a new turn, at which
    // servers drop the model's reasoning so far.
    const QString callId = m_state.history.isEmpty() ? QString() : m_state.history.constLast().answers();
    for (const Section &section : memories + std::exchange(m_closing, {}))
        add(section, callId);
    m_closed = true;
}

QList<Section> Conversation::opening() const
{
    QList<Section> sections{m_workspace, m_task};
    if (const QString summary = m_state.values.value("summary").toString(); !summary.isEmpty()) {
        // The window may have shrunk since the summary was written.
        const QString fitting = shortenToTokens(m_effects, summary, asideRoom());
        sections.append(m_effects.section(
            "summary", m_effects.prompts().render("history/summary", {{"summary", fitting}})));
        sections.last().origin.leftOut =
            Tr::tr("The earliest steps are left out, since the history outgrew its room "
                   "in the window. This summary stands for them.");
    }
    return sections + keptWords(m_state) + picturesOutOfView();
}

QList<Section> Conversation::picturesOutOfView() const
{
    QList<Picture> kept = fromJsonArray<Picture>(m_state.values.value(attachedPictures));
    for (const Message &message : kept.isEmpty() ? QList<Message>() : m_state.history) {
        for (const Section &section : message.sections()) {
            if (const PicturePart *shown = section.picture())
                kept.removeIf([shown](const Picture &picture) { return picture.id == shown->id; });
        }
    }
    return sectionsThatFit(m_effects, kept, window());
}

/// Gives the earlier message if this one is just the same, since that has been encoded already.
static Message recurring(Message message, std::optional<Message> &earlier)
{
    const auto explanation = [](const Section &section) {
        return std::tie(section.tokens, section.hiddenTokens, section.step, section.page, section.origin);
    };
    if (earlier != message
        || !std::ranges::equal(earlier->sections(), message.sections(), {}, explanation, explanation))
        earlier = std::move(message);
    return *earlier;
}

QList<Message> Conversation::compose() const
{
    thread_local std::optional<Message> instructions;
    thread_local std::optional<Message> task;
    QList<Message> messages = {recurring({role::system, m_system}, instructions),
                               recurring({role::user, opening()}, task)};
    messages.reserve(messages.size() + m_state.history.size());
    for (const Message &message : std::as_const(m_state.history))
        appendMerged(messages, message);
    return messages;
}

} // namespace reins
