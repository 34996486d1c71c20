#include "web/Chromium.h"

#include "web/Documents.h"
#include "workspace/Process.h"

#include <QStandardPaths>
#include <QTemporaryDir>

namespace reins {

QString findChromium()
{
    if (const QString chosen = qEnvironmentVariable("REINS_CHROMIUM"); !chosen.isEmpty())
        return QStandardPaths::findExecutable(chosen);
    for (const char *name : {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"}) {
        if (QString path = QStandardPaths::findExecutable(QString::fromLatin1(name)); !path.isEmpty())
            return path;
    }
    return {};
}

/// No keys, and no way to the user's own profile.
static QProcessEnvironment browserEnvironment(const QString &home)
{
    QProcessEnvironment environment;
    for (const char *name : {"PATH", "LANG", "http_proxy", "https_proxy", "no_proxy"}) {
        if (qEnvironmentVariableIsSet(name))
            environment.insert(QString::fromLatin1(name), qEnvironmentVariable(name));
    }
    environment.insert("HOME", home);
    return environment;
}

Result<Page> renderPage(const QUrl &url, const std::stop_token &stop)
{
    constexpr std::chrono::seconds timeout{60};
    const QString program = findChromium();
    if (program.isEmpty())
        return failure("Chromium is not installed.");
    const QTemporaryDir profile;
    if (!profile.isValid())
        return failure("Chromium's profile could not be made: " + profile.errorString());

    const Result<ProcessResult> result =
        runProcess({.command = {program, "--headless", "--dump-dom", "--virtual-time-budget=10000",
                                "--user-data-dir=" + profile.path(), "--no-first-run", "--disable-gpu",
                                "--disable-extensions", "--disable-background-networking",
                                "--disable-component-update", "--password-store=basic",
                                "--blink-settings=imagesEnabled=false", url.toString(QUrl::FullyEncoded)},
                    .folder = profile.path(),
                    .environment = browserEnvironment(profile.path()),
                    .timeout = timeout,
                    .outputBytes = 10 * mebibyte},
                   stop);
    if (!result)
        return failure(result.error());
    if (result->end == ProcessResult::End::Stopped)
        return failure("Stopped.");
    if (result->end == ProcessResult::End::TimedOut)
        return failure(QString("Chromium did not finish in %1 s.").arg(timeout.count()));
    if (!result->succeeded() || result->output.isEmpty())
        return failure("Chromium failed: " + result->errors.trimmed().right(300));
    return readHtml(result->output, url, stop);
}

} // namespace reins
