#include "web/Documents.h"

#include "web/Reader.h"

#include <QFile>
#include <QMimeDatabase>
#include <QStringDecoder>
#include <QXmlStreamReader>

namespace reins {

namespace {

constexpr qint64 largestPage = 10 * mebibyte;
constexpr qint64 largestPdf = 40 * mebibyte;

Result<Page> readPage(const QStringList &arguments, const QByteArray &input, std::chrono::seconds timeout,
                      const std::stop_token &stop)
{
    const Result<QJsonObject> page = runReader(arguments, input, timeout, stop);
    return page ? Result<Page>(Page::fromJson(*page)) : failure(page.error());
}

Result<Page> readPdfBytes(const QByteArray &bytes, const std::stop_token &stop)
{
    return readPage({"pdf"}, bytes, std::chrono::seconds(60), stop);
}

bool isUnstatedType(const QString &mediaType)
{
    return mediaType.isEmpty() || mediaType.endsWith("/octet-stream") || mediaType.endsWith("download");
}

bool isTextType(const QString &mediaType)
{
    return mediaType.startsWith("text/") || mediaType.endsWith("json")
           || (mediaType.startsWith("application/")
               && (mediaType.endsWith("xml") || mediaType.endsWith("yaml")
                   || mediaType.endsWith("javascript")));
}

std::unexpected<QString> unreadableType(const QString &mediaType)
{
    const QString kind = mediaType.startsWith("image/") ? QString("a picture") : QString("a file");
    return failure(
        QString("This is %1 (%2). Only pages, text and PDF can be read.").arg(kind, mediaType.left(100)));
}

/// Empty unless the text opens with an XML declaration that names one.
QByteArray declaredXmlCharset(const QByteArray &body)
{
    QXmlStreamReader xml(QString::fromLatin1(body.left(200)));
    xml.readNext();
    return xml.documentEncoding().toLatin1();
}

/// As in a browser: a BOM counts most, then the header, then the page's own declaration.
QString decodeResponse(const Fetched &response, bool isHtml)
{
    const QByteArray charset =
        response.charset.isEmpty() ? declaredXmlCharset(response.body) : response.charset;
    QStringDecoder decoder(charset.constData());
    if (const auto marked = QStringConverter::encodingForData(response.body))
        decoder = QStringDecoder(*marked);
    else if ((charset.isEmpty() || !decoder.isValid()) && isHtml)
        decoder = QStringDecoder::decoderForHtml(response.body);
    else if (charset.isEmpty())
        decoder = QStringDecoder(QStringDecoder::Utf8);
    if (!decoder.isValid())
        return QString::fromUtf8(response.body);
    // On the web, these names mean Windows-1252, which adds quotation marks, dashes and the euro sign.
    if (const QByteArrayView name(decoder.name()); name == "ISO-8859-1" || name == "US-ASCII") {
        if (QStringDecoder wider("windows-1252"); wider.isValid())
            return wider.decode(response.body);
    }
    return decoder.decode(response.body);
}

} // namespace

Result<qint64> documentSizeLimit(const QString &mediaType)
{
    if (mediaType.endsWith("pdf") || isUnstatedType(mediaType))
        return largestPdf;
    if (isTextType(mediaType))
        return largestPage;
    return unreadableType(mediaType);
}

bool isPdf(const QByteArray &start)
{
    return start.left(1024).trimmed().startsWith("%PDF-");
}

Result<Page> readResponse(const Fetched &response, const std::stop_token &stop)
{
    if (isPdf(response.body))
        return readPdfBytes(response.body, stop);
    if (response.body.isEmpty())
        return Page();
    const QString type = isTextType(response.mediaType)
                             ? response.mediaType
                             : QMimeDatabase().mimeTypeForData(response.body).name();
    if (type.endsWith("pdf"))
        return readPdfBytes(response.body, stop);
    if (!isTextType(type))
        return unreadableType(type);
    if (type.contains("html"))
        return readHtml(decodeResponse(response, true), response.url, stop);
    Page page;
    page.setText(decodeResponse(response, false));
    return page;
}

Result<Page> readHtml(const QString &html, const QUrl &address, const std::stop_token &stop)
{
    return readPage({"html", address.toString(QUrl::FullyEncoded)}, html.toUtf8(), std::chrono::seconds(15),
                    stop);
}

Result<Page> readPdfFile(const QString &path, const std::stop_token &stop)
{
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        return failure(file.errorString());
    if (file.size() > largestPdf)
        return failure(QString("The PDF is larger than the limit of %1 MiB.").arg(largestPdf / mebibyte));
    return readPdfBytes(file.readAll(), stop);
}

} // namespace reins
