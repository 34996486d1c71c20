#include "support/TestRegistry.h"

#include "chat/Profile.h"

#include <QCoreApplication>
#include <QMap>
#include <QProcess>
#include <QTest>

#include <csignal>
#include <tuple>

namespace reins::test {

static QMap<QString, TestFactory> &registeredTests()
{
    static QMap<QString, TestFactory> tests;
    return tests;
}

bool registerTest(const char *name, TestFactory factory) noexcept
{
    registeredTests().insert(QString::fromLatin1(name), factory);
    return true;
}

void hideTheKeychain()
{
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
}

/// A process for each, since after a skip in initTestCase() Qt Test runs nothing of any later class.
static int runEachApart(const QStringList &classes, const QStringList &options)
{
    QStringList failed;
    for (const QString &name : classes) {
        if (QProcess::execute(QCoreApplication::applicationFilePath(), QStringList(name) + options) != 0)
            failed.append(name);
    }
    if (!failed.isEmpty())
        qCritical().noquote() << "Failed:" << failed.join(", ");
    return failed.isEmpty() ? 0 : 1;
}

int runTests(QStringList arguments)
{
    // A developer's own key or server must never reach a test.
    for (const char *name : {"SERPAPI_API_KEY", "BRAVE_API_KEY", "TW_CONSUMER_KEY", "TW_CONSUMER_SECRET",
                             "TW_ACCESS_TOKEN", "TW_ACCESS_TOKEN_SECRET"})
        qunsetenv(name);
    for (const Profile &profile : profiles()) {
        qunsetenv(qPrintable(profile.keyVariable));
        qunsetenv(qPrintable(profile.urlVariable));
    }
    hideTheKeychain();
    // Nor may a test reach a real search service: this is no address, so nothing is contacted.
    for (const char *name :
         {"REINS_DUCKDUCKGO_URL", "REINS_WIKIPEDIA_URL", "REINS_BRAVE_URL", "REINS_SERPAPI_URL"})
        qputenv(name, "unset:");

    // Qt Test would take SIGPIPE for a crash.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);

    QStringList chosen;
    while (arguments.size() > 1 && registeredTests().contains(arguments.at(1)))
        chosen.append(arguments.takeAt(1));
    if (chosen.size() == 1)
        return QTest::qExec(registeredTests().value(chosen.first())().get(), arguments) == 0 ? 0 : 1;
    if (chosen.isEmpty() && arguments.size() > 1 && !arguments.at(1).startsWith('-')) {
        qCritical() << "No test class" << arguments.at(1) << "among" << registeredTests().keys();
        return 1;
    }
    return runEachApart(chosen.isEmpty() ? registeredTests().keys() : chosen, arguments.mid(1));
}

} // namespace reins::test
