#include "support/TestRegistry.h"
#include "ui/common/FusionStyle.h"

#include <QApplication>

int main(int argc, char **argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // An application may connect to the bus as it starts.
    reins::test::hideTheKeychain();
    const QApplication app(argc, argv);
    reins::adaptFusionStyle();
    return reins::test::runTests(QApplication::arguments());
}
