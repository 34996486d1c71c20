#include "config/ArgumentReader.h"

#include "config/Purposes.h"
#include "util/Folders.h"
#include "util/Tr.h"

#include <QCommandLineParser>
#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace reins {

ArgumentReader::ArgumentReader(const QCommandLineParser &parser)
    : m_parser(parser)
{
}

bool ArgumentReader::has(const QString &name) const
{
    return m_parser.isSet(name);
}

QStringList ArgumentReader::values(const QString &name) const
{
    return m_parser.values(name);
}

void ArgumentReader::refuse(const QString &message)
{
    if (m_error.isEmpty())
        m_error = message;
}

void ArgumentReader::refuse(const QString &name, const QString &value, const QString &wanted)
{
    refuse(Tr::tr("--%1 takes %2, not \"%3\".").arg(name, wanted, value));
}

bool ArgumentReader::text(const QString &name, QString &target)
{
    if (!has(name))
        return false;
    target = m_parser.value(name);
    if (target.trimmed().isEmpty())
        refuse(name, target, Tr::tr("a value"));
    return true;
}

void ArgumentReader::texts(const QString &name, QStringList &target)
{
    for (const QString &value : values(name)) {
        if (value.trimmed().isEmpty())
            refuse(name, value, Tr::tr("a value"));
        target.append(value.trimmed());
    }
    target.removeDuplicates();
}

bool ArgumentReader::url(const QString &name, QString &target, const QString &example)
{
    if (!text(name, target))
        return false;
    target = target.trimmed();
    const QUrl url(target);
    if (url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https"))
        refuse(name, target, Tr::tr("a URL such as %1").arg(example));
    return true;
}

QStringList ArgumentReader::hosts(const QString &name)
{
    static const QRegularExpression wildcard(R"(^\*?\.)");
    QStringList hosts;
    for (const QString &value : values(name)) {
        QString host = value.trimmed().remove(wildcard);
        if (host.count(':') > 1 && !host.contains('[') && !host.contains('/'))
            host = '[' + host + ']';
        const QUrl url(host.contains("://") ? host : "//" + host);
        if (!url.isValid() || url.host().isEmpty() || url.path().size() > 1)
            refuse(name, value, Tr::tr("one host with no path, such as example.org or localhost:8080"));
        hosts.append(url.adjusted(QUrl::RemoveUserInfo).authority());
    }
    return hosts;
}

void ArgumentReader::count(const QString &name, int &target, int most)
{
    QString value;
    if (!text(name, value))
        return;
    target = value.toInt();
    if (target < 1 || target > most)
        refuse(name, value, Tr::tr("a whole number from 1 to %1").arg(most));
}

std::optional<double> ArgumentReader::amount(QString value, double most)
{
    bool isNumber = false;
    const double number = value.remove('$').toDouble(&isNumber);
    return isNumber && number >= 0 && number <= most ? std::optional(number) : std::nullopt;
}

void ArgumentReader::existingFile(const QString &name, QString &target)
{
    QString path;
    if (!text(name, path))
        return;
    target = absoluteArgument(path);
    if (!QFileInfo(target).isFile())
        refuse(name, path, Tr::tr("a file that exists"));
}

void ArgumentReader::checkPurpose(const QString &name, const QString &purpose)
{
    if (!modelPurposes().contains(purpose))
        refuse(name, purpose, Tr::tr("a known purpose (%1)").arg(modelPurposes().join(", ")));
}

QString absoluteArgument(const QString &path)
{
    return QDir::cleanPath(QDir::current().absoluteFilePath(withHomeExpanded(path)));
}

} // namespace reins
