#include "cli/LiveOutput.h"

#include "cli/Console.h"
#include "cli/Terminal.h"

#include <cstdio>

namespace reins::cli {

void LiveOutput::show(const QList<ProcessInfo> &processes)
{
    constexpr int mostLines = 8;
    const auto command = std::ranges::find(processes, 0, &ProcessInfo::number);
    if (command == processes.end() || !errorsGoToTerminal())
        return;
    clear();
    const QStringList lines = command->screen.trimmed().section(u'\n', -mostLines).split(u'\n');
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
