#pragma once

#include "chat/Thoughts.h"
#include "util/EnumNames.h"
#include "util/TextPage.h"

#include <QMap>

#include <array>
#include <variant>

namespace reins {

struct WindowsNote
{
    QString server;
    /// Tokens by model, as the server told them.
    QMap<QString, int> windows;
    int contextWindow = 0;
};

struct UnseenLinksNote
{
    QStringList urls;
    /// Empty if they are in the answer.
    QString file;
};

struct PlanNote
{
    /// The nodes and edges, as graph::Plan reads them.
    QJsonObject plan;
    /// The nodes of earlier plans whose data this one may use.
    QList<int> finished;
    bool edited = false;
};

struct RoundNote
{
    int round = 0;
};

struct ProgramNote
{
    /// The program of the round before.
    QString previous;
};

struct ReviewNote
{
    bool passed = false;
    QString feedback;
    /// Why it has not passed, though the reviewer passed it.
    QString overruled;
};

struct EpisodeNote
{
    int episode = 0;
};

struct VerdictNote
{
    int episode = 0;
    bool accomplished = false;
    QString reason;
};

struct LessonsNote
{
    QString heading;
    QStringList constraints;
    QStringList tips;
};

/// Something to show in the timeline. The text always stands by itself, and some kinds have details too.
struct Note
{
    enum class Kind : quint8 {
        /// With a PageSpan if it says that the model is shown only that much of a page.
        Notice,
        Warning,
        Unusable,
        Thoughts,
        SelfReview,
        /// The running summary as it now stands.
        Summary,
        Windows,
        SearchFallback,
        UnseenLinks,
        Plan,
        Explanation,
        NodeSkipped,
        NodeFailed,
        CodeTask,
        CodeRound,
        CodeChoice,
        CodeInstructions,
        CodeProgram,
        CodeReview,
        Episode,
        Claim,
        Verdict,
        Lessons,
        Library,
        EpisodeFiles,
    };
    using Details = std::variant<std::monostate, PageSpan, Thoughts, WindowsNote, UnseenLinksNote, PlanNote,
                                 RoundNote, ProgramNote, ReviewNote, EpisodeNote, VerdictNote, LessonsNote>;

    static Note notice(QString text) { return {Kind::Notice, std::move(text)}; }
    static Note warning(QString text) { return {Kind::Warning, std::move(text)}; }
    static Note thoughts(const Thoughts &thoughts) { return {Kind::Thoughts, thoughts.text, thoughts}; }

    /// Empty ones if it has others, or none.
    template <typename T>
    [[nodiscard]] T detailsAs() const
    {
        const T *found = std::get_if<T>(&details);
        return found ? *found : T();
    }

    Kind kind = Kind::Notice;
    QString text;
    Details details;
};

constexpr auto namesOf(Note::Kind /*unused*/)
{
    return std::array{"notice",
                      "warning",
                      "unusable",
                      "thoughts",
                      "review",
                      "summary",
                      "window",
                      "search-fallback",
                      "unseen-links",
                      "plan",
                      "explanation",
                      "node-skipped",
                      "node-failed",
                      "code-task",
                      "code-round",
                      "code-choice",
                      "code-instructions",
                      "code-program",
                      "code-review",
                      "episode",
                      "claim",
                      "verdict",
                      "lessons",
                      "library",
                      "episode-files"};
}

} // namespace reins
