#include "cli/Cli.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const QCoreApplication app(argc, argv);
    QCoreApplication::setApplicationName("reins-cli");
    return reins::cli::execute(QCoreApplication::arguments());
}
