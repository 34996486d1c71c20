#include "archive/ReportPage.h"

#include <QCryptographicHash>
#include <QResource>

namespace reins {

namespace {

QString diffAsHtml(const QString &diff)
{
    QString html;
    for (const QString &line : diff.split(u'\n')) {
        const bool header = line.startsWith("--- a/") || line.startsWith("+++ b/") || line.startsWith("@@");
        const QString change = line.startsWith(u'+') ? QString("ins") : QString("del");
        if (header || line.startsWith(u'+') || line.startsWith(u'-'))
            html += QString("<%1>%2\n</%1>").arg(header ? QString("b") : change, line.toHtmlEscaped());
        else
            html += line.toHtmlEscaped() + '\n';
    }
    return html;
}

class HtmlPage : public ReportPage
{
public:
    explicit HtmlPage(const QString &title)
        : m_title(title.simplified())
    {
    }

    void heading(int level, const QString &text) override
    {
        add(QString("<h%1>%2</h%1>\n").arg(QString::number(level), text.toHtmlEscaped()));
    }

    void facts(const Rows &rows) override
    {
        add("<dl>\n");
        for (const auto &[name, value] : rows)
            add(QString("<dt>%1</dt><dd>%2</dd>\n").arg(name.toHtmlEscaped(), value.toHtmlEscaped()));
        add("</dl>\n");
    }

    void block(Style style, const QString &label, const QString &text) override
    {
        const std::array classes{"prose", "code", "failure", "diff", "code"};
        const QString content = QString("<pre class=\"%1\">\n%2</pre>")
                                    .arg(QLatin1StringView(classes.at(std::to_underlying(style))),
                                         style == Style::Diff ? diffAsHtml(text) : text.toHtmlEscaped());
        const QString frame = style == Style::Folded ? QString("<details><summary>%1</summary>%2</details>\n")
                                                     : QString("<h3>%1</h3>%2\n");
        add(frame.arg(label.toHtmlEscaped(), content));
    }

    void files(const Rows &rows) override { facts(rows); }
    void file(const QString &path, const QString &text) override { block(Style::Code, path, text); }

    void picture(const QString &path, const QString &type, const QByteArray &bytes) override
    {
        add(QString("<h3>%1</h3><img alt=\"%1\" src=\"data:%2;base64,%3\">\n")
                .arg(path.toHtmlEscaped(), type, QString::fromLatin1(bytes.toBase64())));
    }

    [[nodiscard]] QByteArray bytes() const override
    {
        const QByteArray style = QResource(":/export/page.css").uncompressedData();
        const QByteArray hash = QCryptographicHash::hash(style, QCryptographicHash::Sha256).toBase64();
        return "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
               "base-uri 'none'; form-action 'none'; style-src 'sha256-"
               + hash + "'\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>"
               + m_title.toHtmlEscaped().toUtf8() + "</title>\n<style>" + style
               + "</style>\n</head>\n<body>\n" + m_body + "</body>\n</html>\n";
    }

private:
    void add(const QString &html) { m_body += html.toUtf8(); }

    QString m_title;
    QByteArray m_body;
};

} // namespace

std::unique_ptr<ReportPage> makeHtmlPage(const QString &title)
{
    return std::make_unique<HtmlPage>(title);
}

} // namespace reins
