#include "ui/common/StatusText.h"

#include "events/RequestEdits.h"
#include "util/Tr.h"

#include <QLocale>

namespace reins {

Tone statusTone(RunStatus status)
{
    switch (status) {
    case RunStatus::Running:
        return Tone::Accent;
    case RunStatus::Finished:
        return Tone::Good;
    case RunStatus::Failed:
        return Tone::Bad;
    case RunStatus::Paused:
    case RunStatus::Interrupted:
        return Tone::Muted;
    }
    std::unreachable();
}

QString waitingText(Hold::Kind kind)
{
    switch (kind) {
    case Hold::Kind::Request:
        return Tr::tr("Prompt to review");
    case Hold::Kind::Reply:
        return Tr::tr("Reply to review");
    case Hold::Kind::Command:
        return Tr::tr("Needs your approval");
    case Hold::Kind::Question:
        return Tr::tr("Needs your answer");
    case Hold::Kind::Agent:
        return Tr::tr("Goals to confirm");
    }
    std::unreachable();
}

QString editsText(const QList<LastingEdit> &edits)
{
    QStringList names;
    for (const LastingEdit &edit : edits)
        names.append(describeEdit(edit).left(80));
    return QLocale().createSeparatedList(names);
}

bool fitsOnALine(const QString &text)
{
    constexpr qsizetype longestLine = 60;
    return text.size() <= longestLine && !text.contains('\n');
}

QString approvalModeText(ApprovalMode mode)
{
    return QStringList{Tr::tr("Ask before every command"), Tr::tr("Let it read files"),
                       Tr::tr("Let it change files and run code"), Tr::tr("Let it use the web too")}
        .at(std::to_underlying(mode));
}

} // namespace reins
