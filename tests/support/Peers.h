#pragma once

#include <QCoreApplication>
#include <QDir>
#include <QNetworkInterface>
#include <QTest>

namespace reins::test {

/// A path in the Python environment that tests/peers/install makes beside the build's programs.
inline QString peerPath(const QString &path)
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../peers/" + path);
}

/// For initTestCase(). Without that environment the tests are skipped, or in CI they fail.
inline void requirePeers()
{
    if (QFile::exists(peerPath("requirements.txt")))
        return;
    const QString advice = "This needs other programs: run tests/peers/install " + peerPath({});
    QVERIFY2(qEnvironmentVariableIsEmpty("REINS_NEED_PEERS"), qPrintable(advice));
    QSKIP(qPrintable(advice));
}

/// The same for the environment with other people's agents.
inline QString agentPath(const QString &path)
{
    return QFileInfo(QCoreApplication::applicationDirPath() + "/../agents").canonicalFilePath() + u'/' + path;
}

inline void requireAgents()
{
    const auto leadsOut = [](const QNetworkInterface &way) {
        return way.flags().testFlag(QNetworkInterface::IsUp)
               && !way.flags().testFlag(QNetworkInterface::IsLoopBack);
    };
    if (QFile::exists(agentPath("requirements.txt"))
        && std::ranges::none_of(QNetworkInterface::allInterfaces(), leadsOut))
        return;
    const char *advice = "This needs other agents, and no network: run tests/peers/install BUILD/agents "
                         "agents, and then ctest.";
    QVERIFY2(qEnvironmentVariableIsEmpty("REINS_NEED_PEERS"), advice);
    QSKIP(advice);
}

} // namespace reins::test
