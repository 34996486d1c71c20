#include "archive/ReportPage.h"
#include "util/Tr.h"

#include <QRegularExpression>

namespace reins {

namespace {

/// Longer than any run of backticks in the text, so that the text cannot close it.
QString backticksAround(const QString &text, qsizetype least)
{
    qsizetype run = 0;
    for (const QChar character : text) {
        run = character == u'`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    return {least, u'`'};
}

QString codeSpan(const QString &text)
{
    const QString line = QString(text).replace(u'\n', u' ').replace(u'\r', u' ');
    const QString ticks = backticksAround(line, 1);
    const QString padding = ticks.size() > 1 || line.startsWith(u' ') ? QString(" ") : QString();
    return ticks + padding + line + padding + ticks;
}

/// A word that could be markup, or be made a link, becomes code.
QString markdownLine(const QString &text)
{
    static const QRegularExpression plain(R"(^[\p{L}\p{M}\p{N}(),'"“”’≈…%-]*[.:;?!]?$)");
    QStringList words = text.simplified().split(u' ');
    for (QString &word : words) {
        if (!word.contains(plain))
            word = codeSpan(word);
    }
    return words.join(u' ');
}

class MarkdownPage : public ReportPage
{
public:
    void heading(int level, const QString &text) override
    {
        add(QString(level, u'#') + ' ' + markdownLine(text) + "\n\n");
    }

    void facts(const Rows &rows) override { addList(rows, markdownLine); }

    void block(Style style, const QString &label, const QString &text) override
    {
        if (style != Style::Folded)
            addFenced(markdownLine(label), style == Style::Diff ? QString("diff") : QString("text"), text);
    }

    void files(const Rows &rows) override { addList(rows, codeSpan); }
    void file(const QString &path, const QString &text) override { addFenced(codeSpan(path), "text", text); }

    void picture(const QString &path, const QString & /*type*/, const QByteArray & /*bytes*/) override
    {
        files({{path, Tr::tr("a picture, which an export in HTML shows")}});
    }

    [[nodiscard]] QByteArray bytes() const override { return m_text.chopped(1); }

private:
    void add(const QString &text) { m_text += text.toUtf8(); }

    void addList(const Rows &rows, QString (*spell)(const QString &))
    {
        for (const auto &[name, value] : rows)
            add("- **" + spell(name) + ":** " + markdownLine(value) + '\n');
        m_text += '\n';
    }

    void addFenced(const QString &title, const QString &language, const QString &text)
    {
        const QString fence = backticksAround(text, 3);
        add("**" + title + "**\n\n" + fence + language + '\n' + text + '\n' + fence + "\n\n");
    }

    QByteArray m_text;
};

} // namespace

std::unique_ptr<ReportPage> makeMarkdownPage()
{
    return std::make_unique<MarkdownPage>();
}

} // namespace reins
