#include "prompts/Prompts.h"

#include "util/ReplaceMatches.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

namespace reins {

Prompts::Prompts(QString userFolder, const QMap<QString, QString> &ofRun)
    : m_userFolder(std::move(userFolder))
{
    for (const auto &[name, text] : ofRun.asKeyValueRange()) {
        m_sources.insert(name, text.trimmed());
        m_owners.insert(name, "run");
    }
}

QString Prompts::render(const QString &name, const Values &values) const
{
    QString rendered = m_latest[name].get(values, [&] { return fill(source(name), values); });
    if (!rendered.isEmpty())
        m_rendered.insert(qHash(rendered), name);
    return rendered;
}

QString Prompts::templateOf(const QString &rendered) const
{
    return m_rendered.value(qHash(rendered));
}

QString Prompts::fill(const QString &text, const Values &values)
{
    static const QRegularExpression placeholder(R"(\{\{\s*(\w+)\s*\}\})");
    return replaceMatches(text, placeholder, [&values](const QRegularExpressionMatch &match) {
        return values.value(match.captured(1), match.captured());
    });
}

QString Prompts::descriptionTemplate(const QString &command)
{
    static const QRegularExpression refused("[^A-Za-z0-9_-]");
    return "commands/" + QString(command).replace(refused, "_");
}

bool Prompts::isDescriptionTemplate(const QString &name)
{
    return name.size() > descriptionTemplate({}).size() && name == descriptionTemplate(name.section('/', 1));
}

std::optional<QString> Prompts::description(const QString &command) const
{
    if (const auto known = m_descriptions.constFind(command); known != m_descriptions.cend())
        return *known;
    const QString name = descriptionTemplate(command);
    const bool exists =
        m_sources.contains(name)
        || (!m_userFolder.isEmpty() && QFileInfo(QDir(m_userFolder).filePath(name + ".txt")).isReadable());
    return *m_descriptions.insert(command, exists ? std::optional(source(name)) : std::nullopt);
}

const QString &Prompts::source(const QString &name) const
{
    if (const auto known = m_sources.constFind(name); known != m_sources.cend())
        return *known;
    const QString own = QDir(m_userFolder).filePath(name + ".txt");
    QFile file(!m_userFolder.isEmpty() && QFileInfo(own).isReadable() ? own : ":/prompts/" + name + ".txt");
    m_owners.insert(name, file.fileName() == own ? QString("user") : QString("shipped"));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        qWarning() << "Cannot read the prompt template" << file.fileName();
    return *m_sources.insert(name, QTextStream(&file).readAll().trimmed());
}

} // namespace reins
