#include "local/Download.h"

#include "http/HttpPool.h"
#include "util/System.h"
#include "util/Tr.h"

#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QDir>
#include <QLockFile>
#include <QRegularExpression>
#include <QStorageInfo>

namespace reins::local {

namespace {

constexpr qint64 downloadBufferBytes = qint64{4} * 1024 * 1024;

QString sizeText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

/// Follows redirects, and hands over a good answer as it comes. A failure of `take` ends the call.
Result<> streamFrom(QNetworkRequest request,
                    const std::function<Result<>(int status, const QByteArray &)> &take,
                    const std::stop_token &stop)
{
    static constexpr std::chrono::milliseconds silence = std::chrono::minutes(1);
    static constexpr qint64 unlimited = std::numeric_limits<qint64>::max();
    request.setRawHeader("User-Agent", "Reins/" REINS_VERSION);
    request.setRawHeader("Accept-Encoding", "identity");
    int status = 0;
    Result<> taken;
    HttpCall call{.request = request,
                  .connectTime = silence,
                  .firstByteTime = silence,
                  .maxRedirects = 10,
                  .mayLeaveServer = true};
    call.receiveHead = [&status](const HttpOutcome &head) {
        status = head.status;
        return head.accepted() ? std::optional(unlimited) : std::nullopt;
    };
    call.receive = [&](const QByteArray &bytes) {
        taken = take(status, bytes);
        return taken ? std::optional(silence) : std::nullopt;
    };
    HttpPool pool;
    const HttpOutcome outcome = QCoro::waitFor(pool.send(call, stop));

    const QString host = request.url().host();
    if (stop.stop_requested())
        return failure(Tr::tr("The download was stopped."));
    if (!taken)
        return taken;
    if (outcome.status >= 300) {
        return failure(Tr::tr("%1 answered %2 for %3. Try again later.")
                           .arg(host, QString::number(outcome.status), request.url().path()));
    }
    const bool silent = outcome.end != HttpOutcome::End::Finished;
    if (silent || outcome.error != QNetworkReply::NoError) {
        return failure(Tr::tr("The download from %1 failed: %2. Check the connection, and try again.")
                           .arg(host, silent ? Tr::tr("no answer came") : outcome.errorText));
    }
    return {};
}

/// A download under way. Its file is named after the digest, so that two versions are never joined.
class PartialFile
{
public:
    PartialFile(const PublishedFile &source, const QString &target, const ProgressReport &report,
                const std::stop_token &stop)
        : m_source(source)
        , m_target(target)
        , m_report(report)
        , m_stop(stop)
        , m_file(target + '.' + source.sha256.left(12) + ".part")
    {
    }

    Result<> open()
    {
        const QFileInfoList parts = m_target.dir().entryInfoList({m_target.fileName() + ".*.part"});
        for (const QFileInfo &part : parts) {
            if (part.fileName() != QFileInfo(m_file).fileName() || part.size() > m_source.bytes)
                QFile::remove(part.filePath());
        }
        const qint64 needed = m_source.bytes - QFileInfo(m_file).size();
        if (const qint64 room = QStorageInfo(m_target.path()).bytesAvailable(); room >= 0 && room < needed) {
            return failure(Tr::tr("%1 needs %2 more, but %3 has only %4 free. Make room, and try again.")
                               .arg(m_target.fileName(), sizeText(needed), m_target.path(), sizeText(room)));
        }
        if (!m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
            return cannotWrite();
        while (m_file.pos() < m_file.size() && !m_stop.stop_requested()) {
            const QByteArray bytes = m_file.read(downloadBufferBytes);
            if (bytes.isEmpty())
                return cannotWrite();
            m_hash.addData(bytes);
            tell(Tr::tr("Checking what was downloaded of %1: %2 of %3"));
        }
        return {};
    }

    /// Asks again after a broken connection, for as long as that gets further.
    Result<> fetchRest()
    {
        for (qint64 furthest = m_file.pos(); furthest < m_source.bytes; furthest = m_file.pos()) {
            QNetworkRequest request(m_source.url);
            if (furthest > 0)
                request.setRawHeader("Range", "bytes=" + QByteArray::number(furthest) + '-');
            m_answered = false;
            Result<> fetched = streamFrom(request, std::bind_front(&PartialFile::take, this), m_stop);
            if (!fetched && (m_stop.stop_requested() || m_file.pos() <= furthest))
                return fetched;
            if (m_file.pos() <= furthest)
                return failure(
                    Tr::tr("%1 sent only a part of the file. Try again.").arg(m_source.url.host()));
        }
        return {};
    }

    Result<> finish()
    {
        if (m_hash.result() != QByteArray::fromHex(m_source.sha256.toLatin1())) {
            m_file.remove();
            return failure(Tr::tr("%1 does not match its published checksum, so it was deleted. Try again.")
                               .arg(m_target.fileName()));
        }
        QFile::remove(m_target.filePath());
        if (!syncToDisk(m_file) || !m_file.rename(m_target.filePath()))
            return cannotWrite();
        return {};
    }

private:
    Result<> take(int status, const QByteArray &bytes)
    {
        // A server that knows nothing of ranges sends the whole file.
        if (!std::exchange(m_answered, true) && status != 206) {
            m_hash.reset();
            if (!m_file.resize(0) || !m_file.seek(0))
                return cannotWrite();
        }
        if (m_file.pos() + bytes.size() > m_source.bytes) {
            return failure(Tr::tr("%1 sent more than the published size of %2. Try again later.")
                               .arg(m_source.url.host(), m_target.fileName()));
        }
        const qint64 written = m_file.write(bytes);
        m_hash.addData(bytes.left(std::max<qint64>(written, 0)));
        if (written != bytes.size())
            return cannotWrite();
        tell(Tr::tr("Downloading %1: %2 of %3"));
        return {};
    }

    void tell(const QString &pattern)
    {
        if (!m_nextReport.hasExpired())
            return;
        m_nextReport.setRemainingTime(std::chrono::milliseconds(100));
        m_report({pattern.arg(m_target.fileName(), sizeText(m_file.pos()), sizeText(m_source.bytes)),
                  static_cast<double>(m_file.pos()) / static_cast<double>(m_source.bytes)});
    }

    [[nodiscard]] Result<> cannotWrite() const
    {
        return failure(Tr::tr("Cannot write %1: %2.").arg(m_file.fileName(), m_file.errorString()));
    }

    const PublishedFile &m_source;
    QFileInfo m_target;
    const ProgressReport &m_report;
    const std::stop_token &m_stop;
    QFile m_file;
    QCryptographicHash m_hash{QCryptographicHash::Sha256};
    QDeadlineTimer m_nextReport;
    bool m_answered = false;
};

} // namespace

Result<QJsonDocument> fetchListing(const QUrl &url, const std::stop_token &stop)
{
    const QString unreadable =
        Tr::tr("%1 did not answer with a list of files. Check the connection, and try again.")
            .arg(url.host());
    QByteArray body;
    const auto take = [&](int /*status*/, const QByteArray &bytes) {
        body += bytes;
        return body.size() > downloadBufferBytes ? failure(unreadable) : Result<>();
    };
    if (const Result<> fetched = streamFrom(QNetworkRequest(url), take, stop); !fetched)
        return failure(fetched.error());
    QJsonDocument listing = QJsonDocument::fromJson(body);
    if (listing.isNull())
        return failure(unreadable);
    return listing;
}

Result<> download(const PublishedFile &file, const QString &target, const ProgressReport &report,
                  const std::stop_token &stop)
{
    static const QRegularExpression digest("^[0-9a-fA-F]{64}\\z");
    const QFileInfo place(target);
    if (!file.sha256.contains(digest) || file.bytes <= 0) {
        return failure(
            Tr::tr("%1 has no published checksum and size, so it was not downloaded.").arg(place.fileName()));
    }
    QLockFile lock(target + ".lock");
    lock.setStaleLockTime(0);
    if (!QDir().mkpath(place.path()) || !lock.tryLock()) {
        return failure(
            lock.error() == QLockFile::LockFailedError
                ? Tr::tr("%1 is being downloaded in another window or terminal.").arg(place.fileName())
                : Tr::tr("Cannot write in %1.").arg(place.path()));
    }
    PartialFile part(file, target, report, stop);
    Result<> done = part.open();
    if (done)
        done = part.fetchRest();
    return done ? part.finish() : done;
}

} // namespace reins::local
