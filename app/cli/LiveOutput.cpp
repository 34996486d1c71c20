#include "cli/LiveOutput.h"

#include "cli/Console.h"
#include "cli/Terminal.h"
#include "engine/Engine.h"
#include "strategies/Registry.h"

#include <QRegularExpression>

#include <cstdio>

namespace reins::cli {

void LiveOutput::show(const QList<ProcessInfo> &processes)
{
    const auto command = std::ranges::find(processes, 0, &ProcessInfo::number);
    if (command != processes.end() && errorsGoToTerminal())
        showLastLines(command->screen);
}

void LiveOutput::show(const PartialReply &reply, const QString &strategy)
{
    static const QRegularExpression fullLine(R"(([^\n]{50,72}) )");
    if (!errorsGoToTerminal())
        return;
    QStringList parts{reply.text, reply.calls};
    if (const auto &read = strategyNamed(strategy).readPartial; read && reply.purpose == "step") {
        const PartialTurn turn = read(reply.text, reply.calls);
        parts = {turn.thoughts.text, turn.thoughts.reasoning,
                 turn.thoughts.plan, turn.thoughts.criticism,
                 turn.action,        turn.calls,
                 turn.answer};
    }
    parts.prepend(reply.reasoning);
    parts.removeAll(QString());
    if (!parts.isEmpty())
        showLastLines(parts.join(u'\n').section(u'\n', -20).replace(fullLine, "\\1\n"));
}

void LiveOutput::showLastLines(const QString &text)
{
    constexpr int mostLines = 8;
    clear();
    const QStringList lines = text.trimmed().section(u'\n', -mostLines).split(u'\n');
    // A line that wrapped could not be counted, so wrapping is off meanwhile.
    QByteArray frame = "\x1b[?7l\x1b[2m";
    for (const QString &line : lines)
        frame += "  " + harmless(line.left(500)).toUtf8() + '\n';
    frame += "\x1b[0m\x1b[?7h";
    std::fwrite(frame.constData(), 1, frame.size(), stderr);
    m_lines = lines.size();
}

void LiveOutput::clear()
{
    if (m_lines > 0)
        std::fputs(qPrintable(QString("\x1b[%1F\x1b[J").arg(std::exchange(m_lines, 0))), stderr);
}

} // namespace reins::cli
