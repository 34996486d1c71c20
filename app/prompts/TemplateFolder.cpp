#include "prompts/TemplateFolder.h"

#include "prompts/Prompts.h"
#include "util/Folders.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QTextStream>

namespace reins {

static Result<QString> readTemplateFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        return failure(Tr::tr("%1 cannot be read: %2").arg(path, file.errorString()));
    return QTextStream(&file).readAll();
}

static QStringList placeholdersOnlyIn(const QString &text, const QString &other)
{
    QStringList placeholders = TemplateFolder::placeholdersIn(text);
    placeholders.removeIf([others = TemplateFolder::placeholdersIn(other)](const QString &placeholder) {
        return others.contains(placeholder);
    });
    return placeholders;
}

Result<> TemplateFolder::checkPlaceholders(const QString &name, const QString &text)
{
    // Nothing is filled into a description.
    if (Prompts::isDescriptionTemplate(name))
        return {};
    const QString shipped = TemplateFolder::shipped(name);
    const QStringList unknown = placeholdersOnlyIn(text, shipped);
    if (unknown.isEmpty())
        return {};
    const QStringList known = TemplateFolder::placeholdersIn(shipped);
    const QString offer = known.isEmpty() ? Tr::tr("This template takes none.")
                                          : Tr::tr("This template takes %1.").arg(known.join(", "));
    return failure(Tr::tr("Unknown placeholder: %1. %2").arg(unknown.join(", "), offer));
}

TemplateFolder::TemplateFolder(const QString &dataFolder)
    : m_path(QDir(dataFolder).filePath("prompts"))
{
}

QStringList TemplateFolder::names()
{
    QStringList names;
    QDirIterator files(":/prompts", {"*.txt"}, QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext())
        names.append(files.next().section('/', 2).section('.', 0, -2));
    names.sort();
    return names;
}

QStringList TemplateFolder::describedCommands() const
{
    QStringList names;
    for (const QString &file : QDir(m_path + "/commands").entryList({"*.txt"}, QDir::Files))
        names.append(Prompts::descriptionTemplate(file.section('.', 0, -2)));
    return names;
}

QString TemplateFolder::shipped(const QString &name)
{
    return readTemplateFile(":/prompts/" + name + ".txt").value_or(QString());
}

QStringList TemplateFolder::placeholdersIn(const QString &text)
{
    // Wider than what Prompts fills in, so that a slip such as {{the goal}} is caught. JSON is left alone.
    static const QRegularExpression placeholder(R"(\{\{([^{}":\n]+)\}\})");
    QStringList placeholders;
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(text))
        placeholders.append("{{" + match.captured(1).trimmed() + "}}");
    placeholders.removeDuplicates();
    return placeholders;
}

QStringList TemplateFolder::leftOut(const QString &name, const QString &text)
{
    return placeholdersOnlyIn(shipped(name), text);
}

bool TemplateFolder::isChanged(const QString &name) const
{
    return QFileInfo::exists(fileOf(name));
}

Result<QString> TemplateFolder::text(const QString &name) const
{
    return isChanged(name) ? readTemplateFile(fileOf(name)) : shipped(name);
}

Result<> TemplateFolder::save(const QString &name, const QString &text) const
{
    if (const Result<> checked = checkPlaceholders(name, text); !checked)
        return checked;
    const QString path = fileOf(name);
    if (text.trimmed() == shipped(name).trimmed()) {
        if (QFile own(path); own.exists() && !own.remove())
            return failure(Tr::tr("%1 cannot be removed: %2").arg(path, own.errorString()));
        return {};
    }
    makeDataFolder(QFileInfo(m_path).path());
    QDir().mkpath(QFileInfo(path).path());
    return saveUserFile(path, text.toUtf8());
}

Result<> TemplateFolder::check() const
{
    if (!QFileInfo::exists(m_path))
        return {};
    for (const QString &name : names()) {
        if (!isChanged(name))
            continue;
        const Result<QString> own = text(name);
        if (!own)
            return failure(own.error());
        if (const Result<> checked = checkPlaceholders(name, *own); !checked) {
            return failure(
                Tr::tr("Mend or remove the prompt template %1. %2").arg(fileOf(name), checked.error()));
        }
    }
    return {};
}

QString TemplateFolder::fileOf(const QString &name) const
{
    return m_path + '/' + name + ".txt";
}

} // namespace reins
