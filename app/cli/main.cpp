#include "cli/Cli.h"
#include "cli/Terminal.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    reins::cli::openInputIfClosed();
    const QCoreApplication app(argc, argv);
    QCoreApplication::setApplicationName("reins-cli");
    return reins::cli::execute(QCoreApplication::arguments());
}
