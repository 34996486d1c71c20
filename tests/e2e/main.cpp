#include "support/TestRegistry.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const QCoreApplication app(argc, argv);
    return reins::test::runTests(QCoreApplication::arguments());
}
