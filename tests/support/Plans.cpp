#include "support/Plans.h"

#include <QJsonArray>

namespace reins::test {

QString planOf(const QStringList &nodes)
{
    return QString("{'nodes': [" + nodes.join(", ") + "]}").replace('\'', '"');
}

QString nodeOf(int id, const QString &command, const QString &args, const QString &rest)
{
    return QString("{'id': %1, 'command': '%2', 'args': {%3}%4}")
        .arg(QString::number(id), command, args, rest.isEmpty() ? rest : QString(", " + rest));
}

void useGraph(RunOptions &options)
{
    options.strategy = "graph";
    options.agent = {};
    options.task = "Do the errand";
}

QString lastMessageOf(const HttpRequest &request)
{
    const QJsonArray messages = request.json().value("messages").toArray();
    return messages.last()["content"].toString();
}

} // namespace reins::test
