#pragma once

#include "support/HttpServer.h"

#include <QTemporaryDir>

#include <atomic>

namespace reins::test {

/// The start of a GGUF file, padded to a size.
QByteArray ggufOf(const QByteArray &architecture = "llama", quint32 trainedWindow = 32768,
                  qsizetype size = 30'000);

/// All that a local model needs, scripted: a stand-in for llama-server, a model file, and a site that plays
/// both the model hub and llama.cpp's releases. While it exists, the environment points at these alone.
class LocalBench
{
public:
    /// The stand-in passes its calls on to this server.
    explicit LocalBench(const QString &upstream = {});
    ~LocalBench();
    Q_DISABLE_COPY_MOVE(LocalBench)

    [[nodiscard]] QString path(const QString &name) const { return m_folder.filePath(name); }
    [[nodiscard]] QString modelFile() const { return path("Tiny.gguf"); }
    [[nodiscard]] const QHash<QString, QString> &variables() const { return m_variables; }

    /// Takes the stand-in off the PATH.
    void uninstallServer() const;
    void holdLoading(bool hold) const;
    /// For each time that the stand-in was started: pid, port, host, ctx_size, arguments and environment.
    [[nodiscard]] QList<QJsonObject> starts() const;
    static bool isAlive(const QJsonObject &start);

    /// Packs the program into the release, as llama.cpp does.
    void publishRelease(const QByteArray &program);
    /// The Range header of each request for a file's bytes.
    [[nodiscard]] QByteArrayList ranges() const;

    // What the site serves. Set these while nothing is being downloaded.
    QByteArray weights = ggufOf();
    /// Changes the entry in a listing.
    std::function<void(QJsonObject &)> alterEntry = [](QJsonObject & /*entry*/) {};
    /// Changes the answer to a request for a file's bytes.
    std::function<void(HttpResponse &)> alterFile = [](HttpResponse & /*response*/) {};
    /// While set, a file stalls after its first half.
    std::atomic_bool stalling = false;

private:
    HttpResponse serve(const HttpRequest &request) const;
    [[nodiscard]] HttpResponse fileResponse(const QByteArray &bytes, const HttpRequest &request) const;

    QTemporaryDir m_folder;
    QByteArray m_release;
    HttpServer m_site;
    QHash<QString, QString> m_variables;
    QHash<QByteArray, QByteArray> m_before;
};

} // namespace reins::test
