#include "engine/ModelHolds.h"

#include "core/RequestEdits.h"
#include "core/TemplateFolder.h"
#include "core/Tr.h"
#include "engine/Engine.h"
#include "engine/ForkOpening.h"
#include "llm/TokenCounter.h"

namespace reins {

/// The user's words are whole, and took no tokens, time or money.
static QJsonObject usersReplyData(ChatReply reply, const ChatRequest &request)
{
    reply.finish = Finish::Stop;
    reply.usage = {};
    reply.firstTokenMs = 0;
    reply.totalMs = 0;
    QJsonObject data = reply.toJson();
    data["purpose"] = request.purpose;
    data["cost"] = 0;
    data["by"] = "user";
    return data;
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
            const QString &name = section.templateName;
            if (!name.isEmpty() && !templates.contains(name) && known.contains(name))
                templates.insert(name, prompts.source(name));
        }
    }
    return templates;
}

Hold ModelHolds::prepared(const QString &effect, const ChatRequest &proposed) const
{
    Hold hold{.kind = Hold::Kind::Request, .effect = effect, .request = proposed};
    // Most requests are neither edited nor held, and need no pass through their history.
    if (m_run.options().lastingEdits.isEmpty())
        return hold;
    hold.templates = templatesBehind(proposed, m_run.plan.prompts);
    const QString encoding = m_run.plan.modelInfo(proposed.model).encoding;
    hold.request = withLastingEdits(proposed, m_run.options().lastingEdits, hold.templates,
                                    [encoding](const QString &text) { return countTokens(encoding, text); });
    if (hold.request.model != proposed.model)
        hold.request = m_run.plan.forOtherModel(hold.request, hold.request.model);
    return hold;
}

Task<ModelHolds::Review> ModelHolds::review(Hold hold, ChatRequest proposed)
{
    const std::optional<Breakpoint> hit = hitBy(hold.effect, hold.request);
    const bool holdsAll = m_run.options().holdPrompts || ForkOpening::of(m_run.log.record()).holdPrompts;
    Review review{.request = hold.request};
    if (!hit && !hold.edited && (!holdsAll || hold.effect.contains('/')))
        co_return review;

    hold.breakpoint = hit ? hit->describe() : QString();
    if (hold.templates.isEmpty())
        hold.templates = templatesBehind(proposed, m_run.plan.prompts);
    const Decision decision = co_await m_run.hold(hold);
    review.reply = decision.reply;
    if (decision.request && *decision.request != hold.request) {
        review.request = withEditsMarked(*decision.request, proposed);
        review.edited = true;
        if (decision.scope != EditScope::Once)
            keepEdit(hold, review.request, decision.scope);
    }
    co_return review;
}

std::optional<Breakpoint> ModelHolds::hitBy(const QString &effect, const ChatRequest &request) const
{
    const RunRecord &record = m_run.log.record();
    if (record.options.breakpoints.isEmpty())
        return std::nullopt;
    const bool exact = countsExactly(m_run.plan.modelInfo(request.model).encoding);
    BreakSite site{.what = Breakpoint::Holds::Request,
                   .step = m_run.step(),
                   .purpose = request.purpose,
                   .insideCommand = effect.contains('/'),
                   .tokens = qRound(request.tokens() * (exact ? 1 : record.tokenScale))};
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections())
            site.texts.append(section.isCall() ? QString(section.tool + ' ' + section.text) : section.text);
    }
    return record.breakpoints.firstHit(record.options.breakpoints, site);
}

void ModelHolds::keepEdit(const Hold &hold, const ChatRequest &edited, EditScope scope)
{
    const EditPlan plan = planEdit(hold, edited, scope);
    RunOptions options = m_run.options();
    options.lastingEdits += plan.lasting;
    m_run.log.changeOptions(options);
    if (!plan.promises.isEmpty())
        m_run.append(EventType::Note, hold.effect, {{"kind", "notice"}, {"text", plan.promises.join('\n')}});

    const TemplateFolder folder(m_run.engine.dataFolder());
    for (const auto &[name, text] : plan.templates.asKeyValueRange()) {
        if (const Result<> saved = folder.save(name, text + '\n'); !saved) {
            const QString warning =
                Tr::tr("The template %1 was not saved after all, so the edit lasts for this run only. %2")
                    .arg(name, saved.error());
            m_run.append(EventType::Note, hold.effect, {{"kind", "warning"}, {"text", warning}});
        }
    }
}

void ModelHolds::recordWrittenReply(const QString &effect, const ChatRequest &request, const ChatReply &reply)
{
    QJsonObject data =
        usersReplyData({.text = reply.text, .dialect = request.dialect, .calls = reply.calls}, request);
    data["effect"] = effect;
    m_run.log.writer().appendSynced(EventType::Reply, data);
}

void ModelHolds::markIfHit(const QString &effect, const ChatReply &reply, QJsonObject &data) const
{
    if (reply.finish == Finish::Overflow)
        return;
    const BreakSite site{.what = Breakpoint::Holds::Reply,
                         .step = m_run.step(),
                         .purpose = data["purpose"].toString(),
                         .insideCommand = effect.contains('/'),
                         .tokens = reply.usage.completionTokens,
                         .texts = {reply.text, reply.callsText()}};
    if (const std::optional<Breakpoint> hit =
            m_run.log.record().breakpoints.firstHit(m_run.options().breakpoints, site))
        data["breakpoint"] = hit->toText();
}

Task<ChatReply> ModelHolds::settledReply(QString effect, ChatRequest request)
{
    const RecordedEffect recorded = m_run.recorded(effect);
    const QJsonObject received = recorded.find(EventType::Reply)->data;
    ChatReply reply = ChatReply::fromJson(received);
    const Result<Breakpoint> hit = Breakpoint::parse(received["breakpoint"].toString());
    if (!hit || recorded.find(EventType::Released))
        co_return reply;

    // The breakpoint may have been removed while the run was paused.
    Decision decision;
    if (m_run.options().breakpoints.contains(*hit)) {
        decision = co_await m_run.hold({.kind = Hold::Kind::Reply,
                                        .effect = effect,
                                        .breakpoint = hit->describe(),
                                        .request = request,
                                        .reply = reply});
    }
    if (!decision.reply || (decision.reply->text == reply.text && decision.reply->calls == reply.calls)) {
        m_run.append(EventType::Released, effect, {});
        co_return reply;
    }
    reply.text = decision.reply->text;
    reply.calls = decision.reply->calls;
    QJsonObject data = usersReplyData(reply, request);
    data["effect"] = effect;
    data["edited"] = true;
    m_run.log.writer().appendSynced(EventType::Reply, data);
    co_return ChatReply::fromJson(data);
}

} // namespace reins
