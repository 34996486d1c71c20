// reins-disarm: reads lists of GitGuards on standard input. That closes only if Reins has died, and the
// program then disarms what code has added to git since the last list was made.

#include "workspace/GitGuard.h"

#include <QDataStream>
#include <QFile>

#include <csignal>
#include <thread>

int main()
{
    // A logout sends these to every process at once.
    for (const int number : {SIGHUP, SIGINT, SIGTERM})
        std::ignore = std::signal(number, SIG_IGN);
    QFile input;
    if (!input.open(stdin, QFile::ReadOnly))
        return 2;
    QDataStream stream(&input);
    QList<reins::GitGuard> guards;
    for (QList<reins::GitGuard> next; (stream >> next).status() == QDataStream::Ok;)
        guards = next;
    // The sandbox ends with Reins, but not in the same instant.
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    for (const reins::GitGuard &guard : std::as_const(guards))
        std::ignore = guard.disarmAdditions();
    return 0;
}
