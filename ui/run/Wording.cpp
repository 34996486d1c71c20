#include "ui/run/Wording.h"

#include "core/Tr.h"

namespace reins {

QString statusText(RunStatus status)
{
    switch (status) {
    case RunStatus::Running:
        return Tr::tr("Running");
    case RunStatus::Paused:
        return Tr::tr("Paused");
    case RunStatus::Finished:
        return Tr::tr("Finished");
    case RunStatus::Failed:
        return Tr::tr("Failed");
    case RunStatus::Interrupted:
        return Tr::tr("Interrupted");
    }
    std::unreachable();
}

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

QString durationText(qint64 milliseconds)
{
    if (milliseconds < 1000)
        return Tr::tr("%1 ms").arg(milliseconds);
    return Tr::tr("%L1 s").arg(static_cast<double>(milliseconds) / 1000, 0, 'f', 1);
}

QString dollarText(double dollars)
{
    if (dollars > 0 && dollars < 0.0001)
        return Tr::tr("under $0.0001");
    return Tr::tr("$%1").arg(dollars, 0, 'f', dollars > 0 && dollars < 0.01 ? 4 : 2);
}

bool fitsOnALine(const QString &text)
{
    constexpr qsizetype longestLine = 60;
    return text.size() <= longestLine && !text.contains('\n');
}

} // namespace reins
