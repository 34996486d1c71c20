#pragma once

#include "agent/Strategy.h"
#include "chat/Thoughts.h"
#include "events/Event.h"
#include "options/RunOptions.h"
#include "ui/common/Theme.h"

namespace reins {

/// One paragraph of an entry.
struct TimelinePart
{
    /// Folded text shows only its label until it is opened. A File's text is a path in the workspace.
    /// Cited text is a title, with its address on the next line.
    enum class Style : quint8 {
        Prose,
        Muted,
        Warning,
        Speech,
        Code,
        Folded,
        File,
        Link,
        Cited,
        /// Coloured as its language.
        Source,
        /// Output, of which the last lines show until it is unfolded.
        Tail,
        Answer,
        /// The latest output of a command that is still running.
        Live
    };

    Style style = Style::Prose;
    QString label;
    QString text;
    /// For a Link: one that EntryBrowser follows.
    QString link;
    /// Set if a picture is shown below it, as TimelinePictures::paint() takes it.
    QString picture;
    /// Its last lines show even while it is folded, since that is where a program says why it failed.
    bool showsEnd = false;
    bool isMarkdown = false;
    /// It shows only once the user has unfolded its entry.
    bool isDetail = false;
    /// For a Link that follows the part before it on the same line.
    bool continuesLine = false;
    QString language;

    bool operator==(const TimelinePart &) const = default;
};

/// One row of the timeline, in the words that the user reads. A new kind of row needs only a function that
/// makes one of these.
struct TimelineEntry
{
    /// A Section opens a step, an Item belongs to one, and an Aside is a small line in the margin of events.
    enum class Level : quint8 { Section, Item, Aside };

    Level level = Level::Item;
    QString title;
    /// The name of the command, if it is one.
    QString command;
    std::optional<Tone> tone;
    QString detail;
    /// How it stands, such as "running…" or "failed".
    QString state;
    Tone stateTone = Tone::Muted;
    /// Tokens and cost.
    QString spending;
    /// The seq of the model call behind it, or 0.
    qint64 request = 0;
    /// The step that begins with this row, or 0.
    int opensStep = 0;

    QList<TimelinePart> parts;

    [[nodiscard]] QString plainText() const;
};

TimelineEntry userEntry(const QString &title, const QString &text);
TimelineEntry taskEntry(const RunOptions &options);
TimelineEntry agentEntry(const AgentProfile &agent, const QString &detail);
TimelineEntry asideEntry(const QString &title, const QString &detail = {});
TimelineEntry requestEntry(const Event &event, const QString &purpose, bool repeated);
TimelineEntry noteEntry(const Note &note);
TimelineEntry commandEntry(const QString &name, QJsonObject args);
TimelineEntry questionEntry(const QString &question);
TimelineEntry endEntry(const EndEvent &end, const QStringList &filesMade,
                       const QList<TimelinePart> &warnings);

QList<TimelinePart> turnParts(const PartialTurn &turn);
TimelinePart sourceCodePart(const QString &code, const QString &language);
TimelinePart answerPart(const AnswerEvent &answer);
QList<TimelinePart> changeParts(const FilesEvent &files, qint64 seq);
QList<TimelinePart> pictureParts(const QList<Picture> &pictures);
TimelinePart sourcePart(const SourceEvent &source, qint64 seq);
/// The agent is named where it talks to a sub-agent.
void addResult(TimelineEntry &command, const ResultEvent &result, const QString &agent);

} // namespace reins
