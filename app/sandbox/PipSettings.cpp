#include "sandbox/PipSettings.h"

#include "util/Folders.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTextStream>
#include <QUrl>

namespace reins {

namespace {

/// By section, the options under the names of their environment variables.
using PipSections = QHash<QString, QHash<QString, QString>>;

/// In pip's order, where a later file wins.
QStringList pipConfigFiles()
{
    const QString named = qEnvironmentVariable("PIP_CONFIG_FILE");
    if (named == "/dev/null")
        return {};
    const QStringList folders = QStandardPaths::standardLocations(QStandardPaths::GenericConfigLocation);
    QStringList files;
    for (const QString &folder : folders.mid(1))
        files << folder + "/pip/pip.conf";
    files << "/etc/pip.conf";
    if (QFileInfo::exists(named))
        return files << named;
    return files << QDir::home().filePath(".pip/pip.conf") << folders.value(0) + "/pip/pip.conf";
}

/// QSettings would split values at commas, and cannot continue one on an indented line.
void readPipConfig(const QString &path, PipSections &sections)
{
    static const QRegularExpression option(R"(^-*([\w-]+)\s*[=:]\s*(.*)$)");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return;
    QString section;
    QString name;
    qsizetype nameIndent = 0;
    for (const QString &line : QTextStream(&file).readAll().split('\n')) {
        const QString text = line.trimmed();
        if (text.isEmpty() || text.startsWith('#') || text.startsWith(';'))
            continue;
        const qsizetype indent = line.indexOf(text.front());
        if (!name.isEmpty() && indent > nameIndent) {
            sections[section][name] += ' ' + text;
        } else if (text.startsWith('[')) {
            section = text.sliced(1).section(']', 0, 0);
            name.clear();
        } else if (const QRegularExpressionMatch match = option.match(text); match.hasMatch()) {
            name = "PIP_" + match.captured(1).toUpper().replace('-', '_');
            nameIndent = indent;
            sections[section][name] = match.captured(2);
        }
    }
}

/// A local path or file URL as the sandbox will show it. Anything else stays as it is.
QString shownToPip(const QString &place, QList<Mount> &mounts)
{
    const bool isUrl = place.startsWith("file:");
    const QString path = withHomeExpanded(isUrl ? QUrl(place).toLocalFile() : place);
    const QString real = QFileInfo(path).canonicalFilePath();
    if (real.isEmpty())
        return place;
    mounts.append({Mount::Kind::ReadOnly, real, real});
    return isUrl ? QUrl::fromLocalFile(real).toString(QUrl::FullyEncoded) : real;
}

} // namespace

PipSettings PipSettings::ofUser()
{
    static const QStringList files{"PIP_CERT",     "PIP_CLIENT_CERT",    "SSL_CERT_FILE",
                                   "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"};
    static const QStringList places{"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"};
    static const QStringList others{"PIP_NO_INDEX",        "PIP_TRUSTED_HOST", "PIP_PROXY",  "PIP_TIMEOUT",
                                    "PIP_DEFAULT_TIMEOUT", "PIP_RETRIES",      "http_proxy", "https_proxy",
                                    "all_proxy",           "no_proxy",         "HTTP_PROXY", "HTTPS_PROXY",
                                    "ALL_PROXY",           "NO_PROXY"};
    PipSections sections;
    for (const QString &path : pipConfigFiles())
        readPipConfig(path, sections);
    QHash<QString, QString> configured = sections.value("global");
    configured.insert(sections.value("install"));

    PipSettings settings;
    settings.variables.insert("PIP_CONFIG_FILE", "/dev/null");
    for (const QString &name : files + places + others) {
        QString value = qEnvironmentVariable(qPrintable(name)).trimmed();
        if (value.isEmpty())
            value = configured.value(name).trimmed();
        if (value.isEmpty())
            continue;
        QStringList parts = places.contains(name) ? value.simplified().split(' ') : QStringList(value);
        if (!others.contains(name)) {
            for (QString &part : parts)
                part = shownToPip(part, settings.mounts);
        }
        settings.variables.insert(name, parts.join(' '));
    }
    return settings;
}

} // namespace reins
