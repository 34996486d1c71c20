#include "mcp/Transport.h"

#include "util/JsonParser.h"
#include "util/JsonShape.h"
#include "util/Tr.h"

namespace reins::mcp {

void ServerLog::append(const QByteArray &bytes)
{
    constexpr qsizetype mostKept = 64LL * 1024;
    m_bytes += bytes;
    if (m_bytes.size() > mostKept) {
        m_bytes = m_bytes.right(mostKept / 2);
        m_cut = true;
    }
}

QString ServerLog::text() const
{
    // Half of a key would not be recognised and hidden, so a line that was cut is left out.
    const QString text = QString::fromUtf8(m_bytes);
    return (m_cut ? text.section('\n', 1) : text).trimmed();
}

QJsonObject Transport::replyTo(const QJsonObject &message)
{
    constexpr int methodNotFound = -32601;
    if (!message.contains("method") || !message.contains("id"))
        return {};
    QJsonObject reply{{"jsonrpc", "2.0"}, {"id", message["id"]}};
    if (message["method"].toString() == "ping")
        reply["result"] = QJsonObject();
    else
        reply["error"] = QJsonObject{{"code", methodNotFound}, {"message", "Method not found"}};
    return reply;
}

qint64 Transport::answeredId(const QJsonObject &message)
{
    const bool isAnswer = message.contains("result") || message.contains("error");
    return isAnswer ? message["id"].toVariant().toLongLong() : 0;
}

Result<> Transport::checkNesting(const QByteArray &text)
{
    // Other lines are a server's chatter, whose brackets need not pair off.
    if (!QByteArrayView(text).trimmed().startsWith('{')
        || JsonShape::of(text).depth <= JsonParser::deepestNesting)
        return {};
    return failure(Tr::tr("It sent a message nested more than %1 deep.").arg(JsonParser::deepestNesting));
}

QString Transport::tooLargeProblem()
{
    return Tr::tr("It sent a message of more than %1 MiB.").arg(largestMessage / 1024 / 1024);
}

} // namespace reins::mcp
