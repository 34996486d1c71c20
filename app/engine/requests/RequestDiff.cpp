#include "engine/requests/RequestDiff.h"

#include "workspace/Diff.h"

namespace reins {

static QByteArray requestAsLines(const ChatRequest &request)
{
    QStringList lines{"model: " + request.model};
    if (request.temperature)
        lines.append("temperature: " + QString::number(*request.temperature));
    for (const Tool &tool : request.tools)
        lines.append("tool " + tool.name + ": " + tool.description);
    for (const Tool &tool : request.tools)
        lines << "[tool on offer: " + tool.name + ']' << tool.description;
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections()) {
            const QString tool = section.isCall() ? section.call()->tool : QString();
            lines << '[' + message.role() + ": " + QString(section.label + ' ' + tool).trimmed() + ']'
                  << section.text;
        }
    }
    // A NUL would make it a binary file.
    return lines.join('\n').replace(QChar(), u'␀').toUtf8() + '\n';
}

QString requestDiff(const ChatRequest &before, const ChatRequest &after)
{
    // The first two lines would name a file.
    return unifiedDiff(requestAsLines(before), requestAsLines(after), "request").section('\n', 2);
}

} // namespace reins
