#include "engine/gates/ModelHolds.h"

#include "engine/Engine.h"
#include "events/RequestEdits.h"
#include "llm/TokenCounter.h"
#include "prompts/TemplateFolder.h"
#include "util/Tr.h"

namespace reins {

ReplyEvent usersReply(ChatReply reply, const ChatRequest &request)
{
    reply.finish = Finish::Stop;
    reply.clearUsage();
    return {.reply = reply, .cost = 0, .purpose = request.purpose, .by = Author::User};
}

ModelHolds::ModelHolds(RunContext &run)
    : m_run(run)
{
}

static QMap<QString, QString> templatesBehind(const ChatRequest &request, const Prompts &prompts)
{
    // The history of an imported run could name any file.
    static const QStringList known = TemplateFolder::names();
    QMap<QString, QString> templates;
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections()) {
            const QString &name = section.origin.templateName;
            if (!name.isEmpty() && !templates.contains(name) && known.contains(name))
                templates.insert(name, prompts.source(name));
        }
    }
    return templates;
}

HeldRequest ModelHolds::prepared(const ChatRequest &proposed) const
{
    HeldRequest held{{proposed}};
    // Most requests are neither edited nor held, and need no pass through their history.
    if (m_run.options().lastingEdits.isEmpty())
        return held;
    held.templates = templatesBehind(proposed, m_run.plan.prompts);
    const QString encoding = m_run.plan.modelInfo(proposed.model).encoding;
    ChatRequest &request = held.exchange.original;
    request = withLastingEdits(proposed, m_run.options().lastingEdits, held.templates,
                               [encoding](const QString &text) { return countTokens(encoding, text); });
    if (request.model != proposed.model)
        request = m_run.plan.forOtherModel(request, request.model);
    return held;
}

bool ModelHolds::wouldHold(const EffectKey &effect, const HeldRequest &held, const ForkOpening &opening) const
{
    const bool holdsAll = m_run.options().holdPrompts || opening.holdPrompts;
    return held.exchange.edit || (holdsAll && !effect.isInsideCommand())
           || hitBy(effect, held.exchange.original);
}

Task<Exchange> ModelHolds::review(EffectKey effect, HeldRequest held, ChatRequest proposed,
                                  ForkOpening opening)
{
    Exchange exchange{held.exchange.original};
    if (!wouldHold(effect, held, opening))
        co_return exchange;

    const std::optional<Breakpoint> hit = hitBy(effect, exchange.original);
    if (held.templates.isEmpty())
        held.templates = templatesBehind(proposed, m_run.plan.prompts);
    const Decision decision = co_await m_run.hold(
        {.effect = effect, .breakpoint = hit ? hit->describe() : QString(), .subject = held});
    const auto send = decisionAs<decision::SendRequest>(decision);
    if (send.reply)
        exchange.result = *send.reply;
    if (send.request && *send.request != exchange.original) {
        exchange.edit = withEditsMarked(*send.request, proposed);
        if (send.scope != EditScope::Once)
            keepEdit(effect, held, *exchange.edit, m_run.plan.program ? EditScope::Run : send.scope);
    }
    co_return exchange;
}

std::optional<Breakpoint> ModelHolds::hitBy(const EffectKey &effect, const ChatRequest &request) const
{
    const RunState &record = m_run.log.record();
    if (record.options.breakpoints.isEmpty())
        return std::nullopt;
    const bool exact = countsExactly(m_run.plan.modelInfo(request.model).encoding);
    BreakSite site{.what = Breakpoint::Holds::Request,
                   .step = m_run.step(),
                   .purpose = request.purpose,
                   .insideCommand = effect.isInsideCommand(),
                   .tokens = qRound(request.tokens() * (exact ? 1 : record.tokenScale))};
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections())
            site.texts.append(section.readableText());
    }
    return record.breakpoints.firstHit(record.options.breakpoints, site);
}

void ModelHolds::keepEdit(const EffectKey &effect, const HeldRequest &held, const ChatRequest &edited,
                          EditScope scope)
{
    const EditPlan plan = planEdit(held, edited, scope);
    RunOptions options = m_run.options();
    options.lastingEdits += plan.lasting;
    m_run.log.changeOptions(options);
    if (!plan.promises.isEmpty())
        m_run.append(Note::notice(plan.promises.join('\n')), effect);

    const TemplateFolder folder(m_run.engine.dataFolder());
    for (const auto &[name, text] : plan.templates.asKeyValueRange()) {
        if (const Result<> saved = folder.save(name, text + '\n'); !saved) {
            const QString warning =
                Tr::tr("The template %1 was not saved after all, so the edit lasts for this run only. %2")
                    .arg(name, saved.error());
            m_run.append(Note::warning(warning), effect);
        }
    }
}

void ModelHolds::recordWrittenReply(const EffectKey &effect, const Exchange &exchange)
{
    const ChatRequest &request = exchange.request();
    const ChatReply &reply = *exchange.reply();
    m_run.log.appendSynced(
        usersReply({.text = reply.text, .dialect = request.dialect, .calls = reply.calls}, request), effect);
}

void ModelHolds::markIfHit(const EffectKey &effect, ReplyEvent &event) const
{
    const ChatReply &reply = event.reply;
    if (reply.finish == Finish::Overflow)
        return;
    const BreakSite site{.what = Breakpoint::Holds::Reply,
                         .step = m_run.step(),
                         .purpose = event.purpose,
                         .insideCommand = effect.isInsideCommand(),
                         .tokens = reply.usage.completionTokens,
                         .texts = {reply.text, reply.callsText()},
                         .hasCalls = !reply.calls.isEmpty()};
    if (const std::optional<Breakpoint> hit =
            m_run.log.record().breakpoints.firstHit(m_run.options().breakpoints, site))
        event.breakpoint = hit->toText();
}

Task<ChatReply> ModelHolds::settledReply(EffectKey effect, ChatRequest request)
{
    const RecordedEffect recorded = m_run.recorded(effect);
    const ReplyEvent received = *recorded.latest<ReplyEvent>();
    ChatReply reply = received.reply;
    if (received.breakpoint.isEmpty() || recorded.find(EventType::Released))
        co_return reply;
    const Result<Breakpoint> hit = Breakpoint::parse(received.breakpoint);
    if (!hit)
        co_return reply;

    // The breakpoint may have been removed while the run was paused.
    std::optional<ReplyEvent> edit;
    if (m_run.options().breakpoints.contains(*hit))
        edit = co_await reviewReply(effect, request, received, hit->describe());
    if (!edit) {
        m_run.append(ReleasedEvent(), effect);
        co_return reply;
    }
    m_run.log.appendSynced(*edit, effect);
    co_return ChatReply(edit->reply);
}

Task<std::optional<ReplyEvent>> ModelHolds::reviewReply(EffectKey effect, ChatRequest request,
                                                        ReplyEvent received, QString breakpoint)
{
    ChatReply reply = received.reply;
    const HeldReply held{{.original = request, .result = reply, .cost = received.cost}};
    const Decision decision =
        co_await m_run.hold({.effect = effect, .breakpoint = breakpoint, .subject = held});
    const auto *use = std::get_if<decision::UseReply>(&decision);
    if (!use || (use->reply.text == reply.text && use->reply.calls == reply.calls))
        co_return std::nullopt;
    reply.text = use->reply.text;
    reply.calls = use->reply.calls;
    ReplyEvent edit = usersReply(reply, request);
    edit.edited = true;
    co_return edit;
}

} // namespace reins
