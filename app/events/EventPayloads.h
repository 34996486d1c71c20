#pragma once

#include "agent/Note.h"
#include "agent/RunStatus.h"
#include "events/FileState.h"
#include "events/Hold.h"

#include <memory>

#include <QJsonArray>

namespace reins {

/// Options are large, and every event takes the room of the largest payload.
using SharedOptions = std::shared_ptr<const RunOptions>;

inline SharedOptions shareOptions(RunOptions options = {})
{
    return std::make_shared<const RunOptions>(std::move(options));
}

enum class Author : quint8 { Model, User };
constexpr auto namesOf(Author /*unused*/)
{
    return std::array{"model", "user"};
}

/// A start or a resume.
struct RunEvent
{
    SharedOptions options = shareOptions();
    bool resumed = false;
    int contextWindow = 0;
    /// Set where a fork's own events begin.
    QString parent;
    int forkStep = 0;
    /// The options were made at an import, and the user has not yet run with them.
    bool imported = false;
};

/// The user changed the options of a run, such as its approval rules.
struct OptionsEvent
{
    SharedOptions options = shareOptions();
    bool imported = false;
};

/// Which changes a rewind takes back: all since the end of a step, the agent's in one step, or a rewind's.
/// Changes are those that the user has reviewed. A Fork is applied, which is written and undone as a rewind
/// is.
enum class RewindScope : quint8 { BackTo, Step, Rewind, Changes, Fork };
constexpr auto namesOf(RewindScope /*unused*/)
{
    return std::array{"back_to", "step", "rewind", "changes", "fork"};
}

struct RewindDone
{
    RewindScope scope = RewindScope::BackTo;
    int step = 0;
    QStringList paths;
};

/// The user said something, or the agent is told of files that they put back.
struct MessageEvent
{
    QString text;
    std::optional<RewindDone> rewind;
    QList<Picture> pictures;
};

/// The agent as drafted or changed.
struct AgentEvent
{
    AgentProfile agent;
    Author by = Author::Model;
};

/// What a step read from the world. Its form depends on the effect.
struct ValueEvent
{
    QJsonValue value;
};

/// A proposed model call. Engine::request() has its messages.
struct RequestEvent
{
    QString purpose;
    QString model;
    int tokens = 0;
    bool exactTokens = false;
    /// The server's tokens for each one that was estimated.
    double tokenScale = 1;
};

struct RequestEditedEvent
{
    RequestEvent request;
    /// Only the run's lasting edits changed it.
    bool lasting = false;
};

/// An edit follows the original, so the last reply of an effect is the one that counts.
struct ReplyEvent
{
    ChatReply reply;
    /// Dollars; nothing when the price is unknown.
    std::optional<double> cost;
    QString purpose;
    Author by = Author::Model;
    bool edited = false;
    /// The one that holds it, as Breakpoint::parse() reads it.
    QString breakpoint;
    /// The server read less than was sent.
    bool promptCut = false;
    /// Our own count, where it can be set beside the server's.
    int estimatedPromptTokens = 0;

    bool operator==(const ReplyEvent &) const = default;
};

/// A held reply was let through as it was.
struct ReleasedEvent
{
};

/// A proposed command.
struct CommandEvent
{
    CommandCall call;
    CommandClass commandClass = CommandClass::Free;
    /// The strategy chose it, and not the model.
    bool own = false;
};

/// Something waits for the user.
struct HeldEvent
{
    Hold::Kind kind = Hold::Kind::Request;
    QString breakpoint;
    CommandCall call;
    QString question;
};

/// An approval is the intent to act, and is on disk before the command starts.
struct DecisionEvent
{
    enum class Verdict : quint8 { Approved, Rejected, Review };
    enum class By : quint8 { User, Rules };

    Verdict verdict = Verdict::Rejected;
    By by = By::User;
    /// Set if the user edited them.
    std::optional<QJsonObject> args;
    QString feedback;
};
constexpr auto namesOf(DecisionEvent::Verdict /*unused*/)
{
    return std::array{"approved", "rejected", "review"};
}
constexpr auto namesOf(DecisionEvent::By /*unused*/)
{
    return std::array{"user", "rules"};
}

/// A command was left before it changed anything, and starts again on resume.
struct SuspendedEvent
{
};

/// A rejected command has one too.
struct ResultEvent
{
    QString name;
    CommandResult result{.ok = false};
    qint64 ms = 0;
    bool rejected = false;
    /// See CommandOutcome.
    int repeats = 1;
    /// The names of the secrets that it has marks for, and the files of the workspace that hold them.
    QStringList hidden;
    QStringList hiddenIn;
};

/// A page that was read. Engine::sourceText() has its text.
struct SourceEvent
{
    QString url;
    QString title;
    qint64 characters = 0;
    /// Those spelt out in it.
    QStringList links;
};

struct EmbeddingEvent
{
    QString model;
    Usage usage;
    std::optional<double> cost;
};

/// A reply that was paid for and not used, because it broke off or its reasoning left no room for an answer.
struct DiscardedEvent
{
    QString model;
    Usage usage;
    std::optional<double> cost;
};

/// A picture that later events and requests name by its id. Engine::picture() has its bytes.
struct PictureEvent
{
    Picture picture;
};

/// The answer to a question, or the choice in a consultation.
struct AnswerEvent
{
    QString question;
    /// Nothing when nobody was there.
    std::optional<QString> text;
    QString topic;
    QString choice;
    QString label;
    /// Set if the user edited it.
    std::optional<QJsonObject> subject;
};

enum class ChangedBy : quint8 { User, Agent, Rewind };
constexpr auto namesOf(ChangedBy /*unused*/)
{
    return std::array{"user", "agent", "rewind"};
}

struct ListedChange
{
    enum class Change : quint8 { Added, Changed, Deleted };

    QString path;
    Change change = Change::Changed;
    /// For a deleted path, what it was.
    FileState::Kind kind = FileState::Kind::Absent;
    bool rewound = false;
    /// A rewind left it as the agent had made it at an earlier step.
    bool stillChanged = false;
};
constexpr auto namesOf(ListedChange::Change /*unused*/)
{
    return std::array{"added", "changed", "deleted"};
}

/// A snapshot of the workspace.
struct FilesEvent
{
    ChangedBy by = ChangedBy::User;
    qint64 count = 0;
    /// The user's own changes are only counted.
    QList<ListedChange> changes;
    /// Its paths are seen for the first time, and count as having been there before the run.
    bool baseline = false;
    QList<FolderMove> moves;
    QList<RefMove> refs;
    /// They count as the user's, but the run's code may have made them.
    bool unknownAuthor = false;
};

/// What takes a strategy's state from one step to the next.
struct StateChange
{
    /// Those that changed; null for one that has gone.
    QJsonObject values;
    /// So many messages left the front of the history, and so many of the rest stay.
    qint64 dropped = 0;
    qint64 kept = 0;
    QList<Message> added;
};

/// The end of a step.
struct CheckpointEvent
{
    /// It was cut short, so it has nothing else.
    bool interrupted = false;
    StateChange change;
    /// The last of the user's events that the step was given.
    qint64 readThrough = 0;
    std::optional<QString> answer;
    std::optional<QString> failedCheck;
};

/// The MCP tools on offer from here on.
struct ToolsEvent
{
    /// As mcp::Tool reads them.
    QJsonArray tools;
};

struct EndEvent
{
    RunStatus status = RunStatus::Failed;
    std::optional<QString> answer;
    std::optional<StopCause> cause;
    QString reason;
    int steps = 0;
    qint64 tokens = 0;
    std::optional<double> cost;
    /// The files that the user's check consists of, and that the agent changed.
    QStringList changedCheckFiles;
    /// Of a recorded program that has run.
    std::optional<int> exitCode;
};

} // namespace reins
