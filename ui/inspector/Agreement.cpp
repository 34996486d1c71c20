#include "ui/inspector/Agreement.h"

#include "agent/Strategy.h"
#include "util/Tr.h"

#include <QMap>

namespace reins {

QString gistOf(const ChatReply &reply, const Strategy &strategy)
{
    const PartialTurn turn =
        strategy.readPartial ? strategy.readPartial(reply.text, reply.callsText()) : PartialTurn();
    for (const QString &gist : {turn.calls, turn.action, turn.answer, reply.callsText()}) {
        if (!gist.trimmed().isEmpty())
            return gist.simplified();
    }
    return reply.text.simplified();
}

QString agreementText(const QStringList &tries, const std::optional<QString> &inTheRun)
{
    constexpr qsizetype mostListed = 4;
    constexpr qsizetype longestShown = 110;
    QStringList distinct = tries;
    const qsizetype replies = tries.size() - distinct.removeAll(QString());
    distinct.removeDuplicates();
    std::ranges::sort(distinct, {}, [&tries](const QString &gist) {
        return std::pair(-tries.count(gist), tries.indexOf(gist));
    });
    QStringList lines;
    for (const QString &gist : distinct.mid(0, mostListed)) {
        const QString line =
            gist == inTheRun ? Tr::tr("%1 of %2, as in the run: %3") : Tr::tr("%1 of %2: %3");
        lines.append(line.arg(QString::number(tries.count(gist)), QString::number(replies),
                              gist.size() > longestShown ? QString(gist.left(longestShown) + u'…') : gist));
    }
    if (distinct.size() > mostListed)
        lines.append(Tr::tr("and %1 other replies").arg(distinct.size() - mostListed));
    return lines.join(u'\n');
}

} // namespace reins
