#include "core/Prompts.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

namespace reins {

Prompts::Prompts(QString userFolder, const QMap<QString, QString> &ofRun)
    : m_userFolder(std::move(userFolder))
{
    for (const auto &[name, text] : ofRun.asKeyValueRange())
        m_sources.insert(name, text.trimmed());
}

QString Prompts::render(const QString &name, const Values &values) const
{
    static const QRegularExpression placeholder(R"(\{\{\s*(\w+)\s*\}\})");
    const QString &text = source(name);
    QString rendered;
    qsizetype position = 0;
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(text)) {
        rendered += QStringView(text).sliced(position, match.capturedStart() - position);
        rendered += values.value(match.captured(1), match.captured());
        position = match.capturedEnd();
    }
    rendered += QStringView(text).sliced(position);
    return rendered;
}

const QString &Prompts::source(const QString &name) const
{
    if (const auto known = m_sources.constFind(name); known != m_sources.cend())
        return *known;
    const QString own = QDir(m_userFolder).filePath(name + ".txt");
    QFile file(!m_userFolder.isEmpty() && QFileInfo(own).isReadable() ? own : ":/prompts/" + name + ".txt");
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        qWarning() << "Cannot read the prompt template" << file.fileName();
    return *m_sources.insert(name, QTextStream(&file).readAll().trimmed());
}

} // namespace reins
