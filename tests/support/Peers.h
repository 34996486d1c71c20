#pragma once

#include <QCoreApplication>
#include <QDir>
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

} // namespace reins::test
