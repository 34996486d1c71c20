#include "options/Breakpoint.h"

#include "util/Tr.h"

#include <QRegularExpression>

namespace reins {

static Result<> readBreakpointNumber(const QString &name, const QString &value, int &target)
{
    target = value.toInt();
    if (target < 1)
        return failure(Tr::tr("%1= takes a whole number from 1, not \"%2\".").arg(name, value));
    return {};
}

static Result<> readBreakpointPart(const QString &part, Breakpoint &breakpoint)
{
    const QString word = part.trimmed().toLower();
    const QString name = word.section('=', 0, 0).trimmed();
    const QString value = word.section('=', 1).trimmed();
    if (name == "step")
        return readBreakpointNumber(name, value, breakpoint.step);
    if (name == "tokens")
        return readBreakpointNumber(name, value, breakpoint.leastTokens);
    if (name == "purpose" && !value.isEmpty()) {
        breakpoint.purpose = value;
    } else if (word == "failure") {
        breakpoint.afterFailure = true;
    } else if (word == "calls") {
        breakpoint.withCalls = true;
    } else if (word == "reply") {
        breakpoint.holds = Breakpoint::Holds::Reply;
    } else if (word == "every") {
        breakpoint.holds = Breakpoint::Holds::Everything;
    } else if (word != "request") {
        return failure(Tr::tr("\"%1\" is not a condition of a breakpoint. The conditions are request, reply, "
                              "every, failure, calls, "
                              "purpose=NAME, step=N, tokens=N and, last, contains=TEXT.")
                           .arg(part.trimmed()));
    }
    return {};
}

Result<Breakpoint> Breakpoint::parse(const QString &text)
{
    // The text to look for runs to the end, so that it may hold commas.
    static const QRegularExpression lastPart(R"((^|,)\s*contains\s*=)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch search = lastPart.match(text);
    Breakpoint breakpoint;
    if (search.hasMatch()) {
        breakpoint.contains = text.sliced(search.capturedEnd());
        if (breakpoint.contains.isEmpty())
            return failure(Tr::tr("contains= takes some text."));
    }
    QStringList named;
    const QStringList parts =
        search.capturedStart() == 0 ? QStringList() : text.left(search.capturedStart()).split(',');
    for (const QString &part : parts) {
        if (const Result<> read = readBreakpointPart(part, breakpoint); !read)
            return failure(read.error());
        const QString name = part.section('=', 0, 0).trimmed().toLower();
        named.append(name == "reply" || name == "every" ? QString("request") : name);
    }
    if (named.removeDuplicates() > 0)
        return failure(
            Tr::tr("\"%1\" gives the same kind of condition twice. Make it two breakpoints.").arg(text));
    if (breakpoint.holds == Holds::Everything
        && breakpoint != Breakpoint{.holds = Holds::Everything, .step = breakpoint.step})
        return failure(Tr::tr("\"every\" takes no condition but step=N."));
    if (breakpoint.withCalls && breakpoint.holds != Holds::Reply)
        return failure(Tr::tr("Only a reply has calls, so write \"reply,calls\"."));
    return breakpoint;
}

QString Breakpoint::toText() const
{
    QStringList parts{QStringList{"request", "reply", "every"}.at(std::to_underlying(holds))};
    if (!purpose.isEmpty())
        parts.append("purpose=" + purpose);
    if (step > 0)
        parts.append("step=" + QString::number(step));
    if (leastTokens > 0)
        parts.append("tokens=" + QString::number(leastTokens));
    if (afterFailure)
        parts.append("failure");
    if (withCalls)
        parts.append("calls");
    if (!contains.isEmpty())
        parts.append("contains=" + contains);
    return parts.join(',');
}

QString Breakpoint::describe() const
{
    const QStringList subjects = afterFailure
                                     ? QStringList{Tr::tr("the first request after a failed command"),
                                                   Tr::tr("the first reply after a failed command")}
                                     : QStringList{Tr::tr("any request"), Tr::tr("any reply")};
    QStringList words{subjects.value(std::to_underlying(holds), Tr::tr("every request, reply and command"))};
    if (!purpose.isEmpty())
        words.append(Tr::tr("for “%1”").arg(purpose));
    if (step > 0)
        words.append(Tr::tr("in step %1").arg(step));
    if (leastTokens > 0)
        words.append(Tr::tr("of %L1 tokens or more").arg(leastTokens));
    if (withCalls)
        words.append(Tr::tr("with tool calls"));
    if (!contains.isEmpty())
        words.append(Tr::tr("that contains “%1”").arg(contains));
    return words.join(' ');
}

} // namespace reins
