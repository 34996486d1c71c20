#pragma once

#include "agent/Command.h"
#include "agent/Consultation.h"
#include "events/EffectKey.h"
#include "options/RunOptions.h"

namespace reins {

/// Something that waits for the user. Which fields are set depends on the kind.
struct Hold
{
    enum class Kind : quint8 { Request, Command, Question, Agent, Reply };

    QString run;
    /// Never used twice, so a late decision cannot land on something else.
    qint64 id = 0;
    Kind kind = Kind::Request;
    int step = 1;
    EffectKey effect;
    /// The breakpoint that was hit, in words. Empty when it waits for another reason.
    QString breakpoint;

    /// With the run's lasting edits made.
    ChatRequest request;
    /// What the user made of the request before a resume, when it got no reply. Offer this again.
    std::optional<ChatRequest> edited;
    /// The texts of the templates that the request's sections were filled in from, by name.
    QMap<QString, QString> templates;
    ChatReply reply;

    CommandCall call;
    CommandSpec spec;
    CommandClass commandClass = CommandClass::Read;
    CommandPreview preview;
    /// False when "always allow" and "next N" cannot cover this command.
    bool rulesApply = true;

    QString question;
    /// Has choices when the question is one.
    Consultation consultation;

    AgentProfile agent;
};

constexpr auto namesOf(Hold::Kind /*unused*/)
{
    return std::array{"request", "command", "question", "agent", "reply"};
}

/// The user's answer to a Hold.
struct Decision
{
    /// Reject and Review are for commands, and Nobody for a question. Pause leaves the hold for the resume.
    enum class Verdict : quint8 { Approve, Reject, Review, Nobody, Pause };

    Verdict verdict = Verdict::Approve;
    /// The feedback on a rejection, or the answer to a question.
    QString text;

    /// What the user made of the held thing. Unset leaves it as proposed.
    std::optional<ChatRequest> request;
    EditScope scope = EditScope::Once;
    /// For a held request, this takes the place of the model call.
    std::optional<ChatReply> reply;
    std::optional<QJsonObject> args;
    std::optional<AgentProfile> agent;
    std::optional<QJsonObject> subject;
    /// The id of a consultation's choice. Empty for the one that takes text if there is text, or else the
    /// first.
    QString choice;

    /// How many further commands to approve without asking.
    int approveNext = 0;
    bool alwaysAllow = false;
    /// Allows the preview's local host for the rest of the run.
    bool allowHost = false;
};

} // namespace reins
