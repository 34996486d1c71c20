#include "cli/Cli.h"

#include <QCoreApplication>

#include <fcntl.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    // Were standard input closed, the next file to be opened would be read as the user's answers.
    if (::fcntl(STDIN_FILENO, F_GETFD) < 0)
        ::open("/dev/null", O_RDONLY);
    const QCoreApplication app(argc, argv);
    QCoreApplication::setApplicationName("reins-cli");
    return reins::cli::execute(QCoreApplication::arguments());
}
