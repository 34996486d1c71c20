// The least that a durable step costs in Qt: three synced writes and a request, with no agent at all.
// Usage: reins_bench_bare_steps URL FOLDER FIRST_BODY_BYTES BYTES_ADDED_EACH_STEP

#include "http/HttpPool.h"
#include "workspace/WholeFile.h"

#include <QCoreApplication>
#include <QFile>

#include <unistd.h>

namespace reins {
namespace {

/// In place, as SQLite writes its log.
bool writeSynced(QFile &journal)
{
    return journal.seek(0) && journal.write(QByteArray(4096, 'x')) > 0 && fdatasync(journal.handle()) == 0;
}

Task<bool> takeSteps(QUrl url, QString folder, qsizetype bodyBytes, qsizetype growth)
{
    QFile journal(folder + "/journal");
    if (!journal.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        co_return false;
    HttpPool pool;
    for (int step = 1;; ++step, bodyBytes += growth) {
        HttpCall call{.request = QNetworkRequest(url),
                      .body = QByteArray(bodyBytes, ' '),
                      .connectTime = std::chrono::seconds(10),
                      .firstByteTime = std::chrono::seconds(10),
                      .maxBytes = 100'000};
        call.request.setRawHeader("Content-Type", "application/json");
        const HttpOutcome outcome = co_await pool.send(call, {});
        if (!outcome.body.contains("write_to_file"))
            co_return outcome.accepted();
        const QString note = QString("%1/work/note-%2.txt").arg(folder).arg(step);
        if (!writeSynced(journal) || !writeWholeFile(note, "A note.") || !writeSynced(journal))
            co_return false;
    }
}

} // namespace
} // namespace reins

int main(int argc, char **argv)
{
    const QCoreApplication app(argc, argv);
    const QStringList given = QCoreApplication::arguments();
    const bool done =
        QCoro::waitFor(reins::takeSteps(QUrl(given.value(1) + "/chat/completions"), given.value(2),
                                        given.value(3).toInt(), given.value(4).toInt()));
    return done ? 0 : 1;
}
