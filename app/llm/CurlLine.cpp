#include "llm/CurlLine.h"

#include "llm/Protocol.h"
#include "llm/ServerAddress.h"
#include "util/Tr.h"

namespace reins {

static QString quotedForShell(QString text)
{
    return '\'' + text.replace('\'', R"('\'')") + '\'';
}

Result<QString> curlLine(Endpoint endpoint, const ChatRequest &request)
{
    if (!endpoint.local.file.isEmpty())
        return failure(Tr::tr(
            "A local model's server has a new address and key each time, so there is no curl line for it."));
    const QString standIn = "REINS-KEY";
    endpoint.key = standIn;
    const Result<ServerAddress> address = ServerAddress::ofApi(endpoint, request.dialect.api);
    if (!address)
        return failure(address.error());
    const QNetworkRequest http = address->request();
    const QString key = "\"$" + address->keyVariable() + '"';

    // The shell's own printf has no limit on the length of an argument, as curl has.
    QStringList words{"printf '%s'", quotedForShell(QString::fromUtf8(requestBody(request))), "| curl -sSNg",
                      quotedForShell(http.url().toString(QUrl::FullyEncoded)),
                      "-H 'Content-Type: application/json'"};
    for (const QByteArray &name : http.rawHeaderList()) {
        const QString header = QString::fromLatin1(name + ": " + http.rawHeader(name));
        if (header.endsWith(standIn))
            words << "-H" << quotedForShell(header.chopped(standIn.size())) + key;
        else if (header.startsWith("Authorization", Qt::CaseInsensitive))
            words << "-u" << quotedForShell(QUrl(endpoint.baseUrl).userName() + ':') + key;
        else if (!header.startsWith("User-Agent", Qt::CaseInsensitive)
                 && !header.startsWith("x-api-key", Qt::CaseInsensitive))
            words << "-H" << quotedForShell(header);
    }
    words << "-H"
          << quotedForShell("X-Reins-Purpose: "
                            + QString::fromLatin1(QUrl::toPercentEncoding(request.purpose)))
          << "--data-binary @-";
    return words.join(' ');
}

} // namespace reins
