#include "support/LocalBench.h"

#include "local/Catalogue.h"
#include "support/Files.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QStandardPaths>

namespace reins::test {

QByteArray ggufOf(const QByteArray &architecture, quint32 trainedWindow, qsizetype size)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    const auto text = [&stream](const QByteArray &value) -> QDataStream & {
        stream << static_cast<quint64>(value.size());
        stream.writeRawData(value.constData(), static_cast<int>(value.size()));
        return stream;
    };
    stream.writeRawData("GGUF", 4);
    stream << quint32{3} << quint64{0} << quint64{4};
    text("general.architecture") << quint32{8};
    text(architecture);
    text("general.tags") << quint32{9} << quint32{8} << quint64{2};
    text("chat");
    text("small");
    text(architecture + ".block_count") << quint32{4} << quint32{30};
    text(architecture + ".context_length") << quint32{4} << trainedWindow;
    while (bytes.size() < size)
        bytes += QByteArray::number(bytes.size());
    return bytes.left(size);
}

static QString benchDigestOf(const QByteArray &bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
}

static void makeBenchProgram(const QString &path, const QByteArray &content)
{
    makeFile(path, content);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

LocalBench::LocalBench(const QString &upstream)
    : m_site([this](const HttpRequest &request) { return serve(request); })
    , m_variables{{"PATH", path("bin")},
                  {"XDG_DATA_HOME", path("share")},
                  {"HF_ENDPOINT", m_site.url()},
                  {"REINS_GITHUB_API", m_site.url()},
                  {"REINS_LLAMA_SERVER", QString()},
                  {"STAND_IN_FOLDER", m_folder.path()}}
{
    makeFile(path("upstream"), upstream.toUtf8());
    makeFile(modelFile(), weights);
    makeBenchProgram(path("bin/llama-server"), contentOf(":/data/llama-server.py"));
    for (const QString &tool : QStringList{"tar", "gzip", "bwrap", "python3"})
        QFile::link(QStandardPaths::findExecutable(tool), path("bin/" + tool));
    publishRelease(contentOf(":/data/llama-server.py"));
    for (const auto &[name, value] : m_variables.asKeyValueRange()) {
        m_before.insert(name.toUtf8(), qgetenv(qPrintable(name)));
        qputenv(qPrintable(name), value.toLocal8Bit());
    }
}

LocalBench::~LocalBench()
{
    for (const auto &[name, value] : m_before.asKeyValueRange()) {
        if (value.isNull())
            qunsetenv(name.constData());
        else
            qputenv(name.constData(), value);
    }
}

void LocalBench::uninstallServer() const
{
    QFile::remove(path("bin/llama-server"));
}

void LocalBench::holdLoading(bool hold) const
{
    if (hold)
        makeFile(path("slow"), "yes");
    else
        QFile::remove(path("slow"));
}

QList<QJsonObject> LocalBench::starts() const
{
    QList<QJsonObject> starts;
    for (const QByteArray &line : contentOf(path("starts")).split('\n')) {
        if (const QJsonDocument start = QJsonDocument::fromJson(line); start.isObject())
            starts.append(start.object());
    }
    return starts;
}

bool LocalBench::isAlive(const QJsonObject &start)
{
    return !contentOf(QString("/proc/%1/cmdline").arg(start["pid"].toInt())).isEmpty();
}

void LocalBench::publishRelease(const QByteArray &program)
{
    const QString top = "llama-" + local::offeredRelease();
    makeBenchProgram(path(top + "/llama-server"), program);
    makeFile(path(top + "/libllama.so"), "library");
    QProcess::execute("tar", {"-czf", path("release.tar.gz"), "-C", m_folder.path(), top});
    m_release = contentOf(path("release.tar.gz"));
}

QByteArrayList LocalBench::ranges() const
{
    QByteArrayList ranges;
    for (const HttpRequest &request : m_site.requests()) {
        if (request.target.startsWith("/storage/"))
            ranges.append(request.headers.value("range"));
    }
    return ranges;
}

HttpResponse LocalBench::serve(const HttpRequest &request) const
{
    const QString target = QString::fromUtf8(request.target);
    if (target.startsWith("/storage/"))
        return fileResponse(target.endsWith("release") ? m_release : weights, request);
    if (target == "/repos/ggml-org/llama.cpp/releases/tags/" + local::offeredRelease()) {
        QJsonArray assets;
        for (const QString &build :
             QStringList{"ubuntu-vulkan-x64", "macos-arm64", "ubuntu-x64", "ubuntu-arm64"}) {
            const bool plain = build == "ubuntu-x64" || build == "ubuntu-arm64";
            QJsonObject asset{
                {"name", QString("llama-%1-bin-%2.tar.gz").arg(local::offeredRelease(), build)},
                {"size", m_release.size()},
                {"digest", QString("sha256:" + benchDigestOf(m_release))},
                {"browser_download_url",
                 QString(m_site.url() + QLatin1StringView(plain ? "/storage/release" : "/other"))}};
            alterEntry(asset);
            assets.append(asset);
        }
        return {.chunks = {QJsonDocument(QJsonObject{{"assets", assets}}).toJson()}};
    }
    for (const local::OfferedModel &model : local::offeredModels()) {
        if (target == '/' + model.repository + "/resolve/main/" + model.file)
            return {.status = 302, .chunks = {"Found."}, .headers = {{"Location", "/storage/weights"}}};
        if (target != "/api/models/" + model.repository + "/tree/main")
            continue;
        const QJsonObject readme{{"type", "file"}, {"size", 6772}, {"path", "README.md"}};
        QJsonObject entry{{"type", "file"},
                          {"oid", "2ef707371406f95f8aa91fb03a75f22f3c568299"},
                          {"size", weights.size()},
                          {"lfs", QJsonObject{{"oid", benchDigestOf(weights)}, {"size", weights.size()}}},
                          {"path", model.file}};
        alterEntry(entry);
        return {.chunks = {QJsonDocument(QJsonArray{readme, entry}).toJson()}};
    }
    return {.status = 404};
}

HttpResponse LocalBench::fileResponse(const QByteArray &bytes, const HttpRequest &request) const
{
    const qsizetype from = request.headers.value("range").mid(6).split('-').first().toInt();
    HttpResponse response{.status = from > 0 ? 206 : 200,
                          .contentType = "application/octet-stream",
                          .chunks = {bytes.mid(from)},
                          .headers = {{"Content-Length", QByteArray::number(bytes.size() - from)}}};
    if (stalling) {
        response.chunks.first().truncate(bytes.size() / 2);
        response.ending = HttpResponse::Ending::Hang;
    }
    alterFile(response);
    return response;
}

} // namespace reins::test
