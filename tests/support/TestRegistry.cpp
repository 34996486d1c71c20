#include "support/TestRegistry.h"

#include "core/Profile.h"

#include <QMap>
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

    // Qt ignores SIGPIPE only once, and Qt Test would take it for a crash in each later class.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);

    QList<TestFactory> chosen = registeredTests().values();
    if (arguments.size() > 1 && !arguments.at(1).startsWith('-')) {
        const QString name = arguments.takeAt(1);
        if (!registeredTests().contains(name)) {
            qCritical() << "No test class" << name << "among" << registeredTests().keys();
            return 1;
        }
        chosen = {registeredTests().value(name)};
    }
    int failures = 0;
    for (const TestFactory factory : std::as_const(chosen))
        failures += QTest::qExec(factory().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace reins::test
