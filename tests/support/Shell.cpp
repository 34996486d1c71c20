#include "support/Shell.h"

#include <QDir>
#include <QProcess>
#include <QTest>

namespace reins::test {

QString shellIn(const QString &folder, const QString &script)
{
    QDir().mkpath(folder);
    QProcess shell;
    shell.setWorkingDirectory(folder);
    shell.start("/bin/sh", {"-ec", script});
    if (!shell.waitForFinished() || shell.exitCode() != 0)
        QTest::qFail(shell.readAllStandardError().constData(), __FILE__, __LINE__);
    return QString::fromUtf8(shell.readAllStandardOutput());
}

QString treeOf(const QString &folder)
{
    return shellIn(folder,
                   R"(find . -mindepth 1 -printf '%p %y %m %l\n' -type f -exec sha256sum {} + | sort)");
}

void commitAllIn(const QString &folder)
{
    shellIn(folder, "export GIT_CONFIG_GLOBAL=/dev/null; git init -q; git add .; "
                    "git -c user.name=Ada -c user.email=ada@example.org commit -qm Start");
}

} // namespace reins::test
