#include "events/Event.h"
#include "util/JsonFields.h"

namespace reins {

// These names are in stored journals, in exported runs and in the output of --json, so they never change.

static void describeOptions(JsonFields &json, SharedOptions &options, bool &imported)
{
    RunOptions value = *options;
    json.field("options", value);
    options = shareOptions(value);
    json.ifSet("imported", imported);
}

static void describe(JsonFields &json, RunEvent &event)
{
    describeOptions(json, event.options, event.imported);
    json.field("resumed", event.resumed);
    json.field("context_window", event.contextWindow);
    json.ifSet("parent", event.parent);
    if (!event.parent.isEmpty())
        json.field("fork_step", event.forkStep);
}

static void describe(JsonFields &json, OptionsEvent &event)
{
    describeOptions(json, event.options, event.imported);
}

static void describe(JsonFields &json, RewindDone &rewind)
{
    json.field("scope", rewind.scope);
    json.field("step", rewind.step);
    json.field("paths", rewind.paths);
}

static void describe(JsonFields &json, MessageEvent &event)
{
    json.field("text", event.text);
    json.field("rewind", event.rewind);
    json.ifSet("pictures", event.pictures);
}

static void describe(JsonFields &json, AgentEvent &event)
{
    json.merged(event.agent);
    json.field("by", event.by);
}

static void describe(JsonFields &json, ValueEvent &event)
{
    json.field("value", event.value);
}

static void describe(JsonFields &json, RequestEvent &event)
{
    json.field("purpose", event.purpose);
    json.field("model", event.model);
    json.field("tokens", event.tokens);
    json.field("exact_tokens", event.exactTokens);
    if (!event.exactTokens)
        json.field("token_scale", event.tokenScale);
}

static void describe(JsonFields &json, RequestEditedEvent &event)
{
    describe(json, event.request);
    json.ifSet("lasting", event.lasting);
}

static void describe(JsonFields &json, ReplyEvent &event)
{
    json.merged(event.reply);
    json.field("cost", event.cost);
    json.ifSet("purpose", event.purpose);
    json.ifSet("by", event.by);
    json.ifSet("edited", event.edited);
    json.ifSet("breakpoint", event.breakpoint);
    json.ifSet("prompt_cut", event.promptCut);
    json.ifSet("estimated_prompt_tokens", event.estimatedPromptTokens);
}

static void describe(JsonFields & /*json*/, OneOf<ReleasedEvent, SuspendedEvent> auto & /*event*/) {}

static void describe(JsonFields &json, CommandEvent &event)
{
    json.field("name", event.call.name);
    json.field("args", event.call.args);
    json.field("class", event.commandClass);
    json.ifSet("own", event.own);
}

static void describe(JsonFields &json, HeldEvent &event)
{
    json.field("kind", event.kind);
    json.ifSet("breakpoint", event.breakpoint);
    if (event.kind == Hold::Kind::Command) {
        json.field("name", event.call.name);
        json.field("args", event.call.args);
    } else if (event.kind == Hold::Kind::Question) {
        json.field("question", event.question);
    }
}

static void describe(JsonFields &json, DecisionEvent &event)
{
    json.field("verdict", event.verdict);
    json.field("by", event.by);
    json.field("args", event.args);
    if (event.verdict == DecisionEvent::Verdict::Rejected)
        json.field("feedback", event.feedback);
}

static void describe(JsonFields &json, ResultEvent &event)
{
    json.field("name", event.name);
    json.field("ok", event.result.ok);
    json.field("output", event.result.output);
    json.ifSet("data", event.result.data);
    json.ifSet("keep", event.result.keep);
    json.ifSet("refused_host", event.result.refusedHost);
    json.ifSet("missed_hosts", event.result.missedHosts);
    json.ifSet("missed_folders", event.result.missedFolders);
    json.ifSet("pictures", event.result.pictures);
    json.field("ms", event.ms);
    json.ifSet("rejected", event.rejected);
    json.ifSet("repeats", event.repeats, 1);
    json.ifSet("hidden", event.hidden);
    json.ifSet("hidden_in", event.hiddenIn);
}

static void describe(JsonFields &json, SourceEvent &event)
{
    json.field("url", event.url);
    json.field("title", event.title);
    json.field("characters", event.characters);
    json.field("links", event.links);
}

static void describe(JsonFields &json, PictureEvent &event)
{
    json.merged(event.picture);
}

static void describe(JsonFields &json, OneOf<EmbeddingEvent, DiscardedEvent> auto &event)
{
    json.field("model", event.model);
    json.field("usage", event.usage);
    json.field("cost", event.cost);
}

static void describe(JsonFields &json, AnswerEvent &event)
{
    json.field("question", event.question);
    json.field("text", event.text);
    json.ifSet("topic", event.topic);
    json.ifSet("choice", event.choice);
    json.ifSet("label", event.label);
    json.field("subject", event.subject);
}

static void describe(JsonFields &json, ListedChange &change)
{
    json.field("path", change.path);
    json.field("change", change.change);
    json.field("kind", change.kind);
    json.ifSet("rewound", change.rewound);
    json.ifSet("still_changed", change.stillChanged);
}

static void describe(JsonFields &json, FolderMove &move)
{
    json.field("id", move.id);
    json.field("from", move.from);
    json.field("to", move.to);
}

static void describe(JsonFields &json, FilesEvent &event)
{
    json.field("by", event.by);
    json.field("count", event.count);
    if (event.by != ChangedBy::User)
        json.field("changes", event.changes);
    json.ifSet("baseline", event.baseline);
    json.ifSet("moves", event.moves);
    json.ifSet("refs", event.refs);
    json.ifSet("unknown_author", event.unknownAuthor);
}

static void describe(JsonFields &json, CheckpointEvent &event)
{
    json.ifSet("interrupted", event.interrupted);
    if (event.interrupted)
        return;
    json.field("values", event.change.values);
    json.field("dropped", event.change.dropped);
    json.field("kept", event.change.kept);
    json.field("added", event.change.added);
    json.field("read_through", event.readThrough);
    json.field("answer", event.answer);
    json.field("failed_check", event.failedCheck);
}

static void describe(JsonFields &json, ToolsEvent &event)
{
    json.field("tools", event.tools);
}

static void describe(JsonFields &json, EndEvent &event)
{
    json.field("status", event.status);
    json.field("answer", event.answer);
    json.field("cause", event.cause);
    json.ifSet("reason", event.reason);
    json.field("steps", event.steps);
    json.field("tokens", event.tokens);
    json.field("cost", event.cost);
    json.ifSet("changed_check_files", event.changedCheckFiles);
    json.ifSet("exit_code", event.exitCode);
}

/// What a note of this kind has beside its text.
static Note::Details emptyDetailsOf(Note::Kind kind, const QJsonObject &json)
{
    using Kind = Note::Kind;
    switch (kind) {
    case Kind::Notice:
        return json["page"].isObject() ? Note::Details(PageSpan()) : Note::Details();
    case Kind::Thoughts:
        return Thoughts();
    case Kind::Windows:
        return WindowsNote();
    case Kind::UnseenLinks:
        return UnseenLinksNote();
    case Kind::Plan:
        return PlanNote();
    case Kind::CodeRound:
        return RoundNote();
    case Kind::CodeProgram:
        return ProgramNote();
    case Kind::CodeReview:
        return ReviewNote();
    case Kind::Episode:
        return EpisodeNote();
    case Kind::Verdict:
        return VerdictNote();
    case Kind::Lessons:
    case Kind::Library:
        return LessonsNote();
    case Kind::Warning:
    case Kind::Unusable:
    case Kind::SelfReview:
    case Kind::Summary:
    case Kind::SearchFallback:
    case Kind::Explanation:
    case Kind::NodeSkipped:
    case Kind::NodeFailed:
    case Kind::CodeTask:
    case Kind::CodeChoice:
    case Kind::CodeInstructions:
    case Kind::Claim:
    case Kind::EpisodeFiles:
        break;
    }
    return {};
}

static void describePlan(JsonFields &json, PlanNote &note)
{
    json.field("finished", note.finished);
    json.field("edited", note.edited);
    if (!json.isReading()) {
        json.merge(note.plan);
        return;
    }
    note.plan = json.json();
    for (const char *key : {"effect", "kind", "text", "finished", "edited"})
        note.plan.remove(QLatin1StringView(key));
}

static void describe(JsonFields &json, Note &note)
{
    json.field("kind", note.kind);
    json.field("text", note.text);
    if (json.isReading())
        note.details = emptyDetailsOf(note.kind, json.json());
    std::visit(Overloaded{[](std::monostate) {}, [&](PageSpan &page) { json.field("page", page); },
                          [&](Thoughts &thoughts) { json.merged(thoughts); },
                          [&](WindowsNote &told) {
                              json.field("server", told.server);
                              json.field("windows", told.windows);
                              json.field("context_window", told.contextWindow);
                          },
                          [&](UnseenLinksNote &links) {
                              json.field("urls", links.urls);
                              json.ifSet("file", links.file);
                          },
                          [&](PlanNote &plan) { describePlan(json, plan); },
                          [&](RoundNote &round) { json.field("round", round.round); },
                          [&](ProgramNote &program) { json.field("previous", program.previous); },
                          [&](ReviewNote &review) {
                              json.field("passed", review.passed);
                              json.field("feedback", review.feedback);
                              json.ifSet("overruled", review.overruled);
                          },
                          [&](EpisodeNote &episode) { json.field("episode", episode.episode); },
                          [&](VerdictNote &verdict) {
                              json.field("episode", verdict.episode);
                              json.field("accomplished", verdict.accomplished);
                              json.field("reason", verdict.reason);
                          },
                          [&](LessonsNote &lessons) {
                              json.field("heading", lessons.heading);
                              json.field("constraints", lessons.constraints);
                              json.field("tips", lessons.tips);
                          }},
               note.details);
}

template <std::size_t... Index>
static EventPayload emptyPayloadOf(EventType type, std::index_sequence<Index...> /*all*/)
{
    constexpr std::array makers{+[] { return EventPayload(std::in_place_index<Index>); }...};
    return makers.at(std::to_underlying(type))();
}

Event Event::fromJson(EventType type, const QJsonObject &data)
{
    EventPayload payload =
        emptyPayloadOf(type, std::make_index_sequence<std::variant_size_v<EventPayload>>());
    JsonFields json(data);
    std::visit([&json](auto &event) { describe(json, event); }, payload);
    return Event(std::move(payload), EffectKey(data["effect"].toString()));
}

QByteArray Event::toJsonText() const
{
    JsonWriter writer;
    writer.addIfSet("effect", effect.text());
    JsonFields json(writer);
    std::visit([&json](auto event) { describe(json, event); }, *m_payload);
    return writer.text();
}

QJsonObject Event::toJson() const
{
    return parseWrittenJson(toJsonText()).toObject();
}

} // namespace reins
