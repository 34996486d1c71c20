#include "strategies/UnusableReplies.h"

#include "agent/Shorten.h"
#include "util/Tr.h"

namespace reins {

QList<Message> objectTo(Effects &effects, const ChatReply &reply, const QString &fault, int attempt)
{
    effects.note({Note::Kind::Unusable, fault});
    if (attempt % unusableRepliesAllowed == 0) {
        effects.pause(
            StopCause::Replies,
            Tr::tr("The model gave %1 unusable replies in a row, so nothing was run. Resume to ask again, "
                   "or choose a stronger model. The last time, it was told: %2")
                .arg(QString::number(unusableRepliesAllowed), fault));
    }
    // Enough to recognise the reply by. More would crowd out the history, and invite a copy.
    constexpr int quotedTokens = 200;
    const QString quoted =
        reply.text.trimmed().isEmpty() ? "(nothing)" : shortenToTokens(effects, reply.text, quotedTokens);
    return {Message(role::assistant, {effects.section("unusable reply", quoted)}),
            Message(role::user, {effects.section("correction",
                                                 effects.prompts().render("unusable", {{"fault", fault}}))})};
}

} // namespace reins
