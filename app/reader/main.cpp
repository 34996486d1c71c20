// reins-reader: turns the HTML, PDF or picture on standard input into JSON on standard output. It is a
// program of its own so that a file that crashes or stalls a parser harms nothing, and Reins starts without
// Poppler.

#include "PictureScaling.h"
#include "web/HtmlText.h"

#include <QFile>
#include <QJsonDocument>

#include <poppler-qt6.h>

using namespace reins;

/// Poppler's text() would interleave the lines of columns.
static QString textInReadingOrder(const Poppler::Page &page)
{
    QString text;
    for (const std::unique_ptr<Poppler::TextBox> &word : page.textList()) {
        text += word->text();
        if (word->nextWord() == nullptr)
            text += '\n';
        else if (word->hasSpaceAfter())
            text += ' ';
    }
    return text.trimmed();
}

static QJsonObject pdfAsJson(const QByteArray &bytes)
{
    const std::unique_ptr<Poppler::Document> document = Poppler::Document::loadFromData(bytes);
    if (!document)
        return {{"error", "The PDF is damaged and cannot be read."}};
    if (document->isLocked())
        return {{"error", "The PDF needs a password."}};

    QString text;
    for (int index = 0; index < document->numPages() && text.size() <= Page::longestText; ++index) {
        const std::unique_ptr<Poppler::Page> page = document->page(index);
        const QString words = page ? textInReadingOrder(*page) : QString();
        if (!words.isEmpty())
            text += QString("[Page %1]\n%2\n\n").arg(QString::number(index + 1), words);
    }
    if (text.isEmpty())
        return {{"error", "The PDF has no text. Its pages may be scanned pictures."}};
    Page page{.title = document->title().simplified().left(200)};
    page.setText(text);
    return page.toJson();
}

int main(int argc, char *argv[])
{
    const QByteArrayList arguments(argv + 1, argv + argc);
    const bool isPdf = arguments == QByteArrayList{"pdf"};
    const bool isPicture = arguments == QByteArrayList{"picture"};
    const bool isHtml = arguments.size() == 2 && arguments.first() == "html";
    QFile input;
    QFile output;
    if ((!isPdf && !isPicture && !isHtml) || !input.open(stdin, QFile::ReadOnly)
        || !output.open(stdout, QFile::WriteOnly)) {
        qCritical("Usage: reins-reader pdf|picture < FILE, or reins-reader html URL < FILE");
        return 2;
    }
    const QByteArray bytes = input.readAll();
    QJsonObject read;
    if (isHtml)
        read = pageFromHtml(bytes, QUrl::fromEncoded(arguments.last())).toJson();
    else
        read = isPdf ? pdfAsJson(bytes) : scaledPictureAsJson(bytes);
    return output.write(QJsonDocument(read).toJson(QJsonDocument::Compact)) < 0 ? 1 : 0;
}
