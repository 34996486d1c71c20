#pragma once

#include "agent/Command.h"
#include "agent/Consultation.h"
#include "chat/Exchange.h"
#include "events/Decision.h"
#include "events/EffectKey.h"

namespace reins {

struct HeldRequest
{
    /// Its original has the run's lasting edits. An edit is from before a resume, and got no reply: offer it
    /// again.
    Exchange exchange;
    /// The texts of the templates that the request's sections were filled in from, by name.
    QMap<QString, QString> templates;
};

struct HeldReply
{
    /// It has a reply.
    Exchange exchange;
};

struct HeldCommand
{
    CommandCall call;
    CommandSpec spec;
    CommandClass commandClass = CommandClass::Read;
    CommandPreview preview;
    /// False when "always allow" and "next N" cannot cover this command.
    bool rulesApply = true;
    std::optional<Escalation> escalation;
};

/// Something that waits for the user.
struct Hold
{
    /// A Consultation without choices is a plain question, and an AgentProfile is a draft to confirm.
    using Subject = std::variant<HeldRequest, HeldCommand, Consultation, AgentProfile, HeldReply>;
    /// The subjects in the same order, as they are stored.
    enum class Kind : quint8 { Request, Command, Question, Agent, Reply };

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(subject.index()); }
    /// Null for another subject.
    template <typename T>
    [[nodiscard]] const T *as() const
    {
        return std::get_if<T>(&subject);
    }

    QString run;
    /// Never used twice, so a late decision cannot land on something else.
    qint64 id = 0;
    int step = 1;
    EffectKey effect;
    /// The breakpoint that was hit, in words. Empty when it waits for another reason.
    QString breakpoint;
    Subject subject;
};

constexpr auto namesOf(Hold::Kind /*unused*/)
{
    return std::array{"request", "command", "question", "agent", "reply"};
}
static_assert(namesOf(Hold::Kind()).size() == std::variant_size_v<Hold::Subject>);

} // namespace reins
