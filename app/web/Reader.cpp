#include "web/Reader.h"

#include "util/Folders.h"
#include "web/Fetch.h"
#include "workspace/Process.h"

#include <QJsonDocument>

namespace reins {

// These sanitizers reserve terabytes.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr qint64 readerMemory = 0;
#else
constexpr qint64 readerMemory = 1024 * mebibyte;
#endif

Result<QJsonObject> runReader(const QStringList &arguments, const QByteArray &input,
                              std::chrono::seconds timeout, const std::stop_token &stop)
{
    const QString reader = helperProgram("reins-reader");
    const Result<ProcessResult> result = runProcess({.command = QStringList{reader} + arguments,
                                                     .environment = QProcessEnvironment::systemEnvironment(),
                                                     .input = input,
                                                     .timeout = timeout,
                                                     .memoryBytes = readerMemory,
                                                     .outputBytes = 64 * mebibyte},
                                                    stop);
    if (!result)
        return failure(result.error());
    if (result->end == ProcessResult::End::Stopped)
        return failure("Stopped.");
    if (result->end == ProcessResult::End::TimedOut)
        return failure(QString("It is too complex to read in %1 s.").arg(timeout.count()));
    if (!result->succeeded())
        return failure("It is damaged, or too complex to read.");
    QJsonObject json = QJsonDocument::fromJson(result->output.toUtf8()).object();
    if (json.contains("error"))
        return failure(json.value("error").toString());
    return json;
}

} // namespace reins
