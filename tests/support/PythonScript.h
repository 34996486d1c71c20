#pragma once

#include "support/Files.h"

#include <QProcess>

namespace reins::test {

/// What a script in tests/data prints, run by the system's Python. Its errors go to the test's log.
inline QByteArray outputOfScript(const QString &name, const QStringList &arguments)
{
    QProcess python;
    python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    python.start("/usr/bin/python3",
                 QStringList{"-I", "-c", QString::fromUtf8(contentOf(":/data/" + name))} + arguments);
    python.waitForFinished();
    return python.readAllStandardOutput();
}

} // namespace reins::test
