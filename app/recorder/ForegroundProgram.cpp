#include "recorder/ForegroundProgram.h"

#include "util/Tr.h"
#include "workspace/AfterFork.h"

#include <QFile>
#include <QHash>
#include <QTimer>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include <spawn.h>

namespace reins {

namespace {

/// The program may be running, and be seen to run, before `posix_spawnp` has told its process id.
constexpr pid_t starting = -1;

std::atomic<pid_t> &foregroundProgram()
{
    static std::atomic<pid_t> program = 0;
    return program;
}

std::atomic<int> &signalOwed()
{
    static std::atomic<int> number = 0;
    return number;
}

void sendSignalOwed()
{
    if (const pid_t program = foregroundProgram(); program > 0) {
        if (const int number = signalOwed().exchange(0); number != 0)
            kill(program, number);
    }
}

/// The terminal sends its own signals to the program too, once that exists.
void passSignalOn(int number, siginfo_t *sender, void * /*context*/)
{
    const pid_t program = foregroundProgram();
    if (program == starting || (program > 0 && sender->si_code == SI_USER && sender->si_pid != program)) {
        signalOwed() = number;
        sendSignalOwed();
    }
}

void signalProgram(int number)
{
    if (const pid_t program = foregroundProgram(); program > 0)
        kill(program, number);
}

constexpr std::array endingSignals{SIGINT, SIGQUIT, SIGTERM, SIGHUP};

void takeOverSignals()
{
    for (const int number : endingSignals) {
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN)
            continue;
        action.sa_sigaction = passSignalOn;
        action.sa_flags = SA_SIGINFO | SA_RESTART;
        sigaction(number, &action, nullptr);
    }
}

struct CStrings
{
    explicit CStrings(const QStringList &texts)
    {
        // What is not valid text must reach the program as it came.
        QHash<QString, QByteArray> given;
        for (const QString &name : QStringList{"cmdline", "environ"}) {
            QFile file("/proc/self/" + name);
            for (const QByteArray &raw :
                 file.open(QIODevice::ReadOnly) ? file.readAll().split('\0') : QByteArrayList())
                given.insert(QString::fromLocal8Bit(raw), raw);
        }
        for (const QString &text : texts)
            bytes.append(given.value(text, text.toLocal8Bit()));
        std::ranges::transform(bytes, std::back_inserter(pointers),
                               [](QByteArray &text) { return text.data(); });
        pointers.append(nullptr);
    }

    QByteArrayList bytes;
    QList<char *> pointers;
};

} // namespace

void takeBackSignals()
{
    for (const int number : endingSignals) {
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        if (action.sa_sigaction == passSignalOn)
            std::ignore = std::signal(number, SIG_DFL);
    }
}

Task<Result<int>> runInForeground(QStringList command, QString folder, QProcessEnvironment environment,
                                  std::stop_token stop)
{
    environment.insert("PWD", folder);
    const CStrings words(command);
    const CStrings variables(environment.toStringList());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.toLocal8Bit().constData());
    // Qt ignores a broken pipe, and a program would inherit that.
    sigset_t usual;
    sigemptyset(&usual);
    sigaddset(&usual, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    signalOwed() = 0;
    foregroundProgram() = starting;
    takeOverSignals();
    pid_t program = 0;
    const int error = posix_spawnp(&program, words.pointers.first(), &actions, &attributes,
                                   words.pointers.constData(), variables.pointers.constData());
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    foregroundProgram() = error == 0 ? program : 0;
    if (error != 0)
        co_return failure(Tr::tr("%1 cannot be started: %2.").arg(command.first(), qt_error_string(error)));
    sendSignalOwed();
    QTimer grace;
    grace.callOnTimeout([] { signalProgram(SIGKILL); });
    const std::stop_callback onStop(stop, [&grace] {
        signalProgram(SIGTERM);
        grace.start(std::chrono::seconds(3));
    });
    const int exitCode = co_await inWorker([program] {
        int status = 0;
        while (waitpid(program, &status, 0) < 0 && errno == EINTR) {
        }
        foregroundProgram() = 0;
        return exitCodeOf(status);
    });
    co_return Result<int>(exitCode);
}

} // namespace reins
