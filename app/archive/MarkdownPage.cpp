#include "archive/ReportPage.h"
#include "core/Tr.h"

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

/// A word that could be markup, or be made a link, becomes code.
QString markdownLine(const QString &text)
{
    static const QRegularExpression plain(R"(^[\p{L}\p{M}\p{N}(),'"“”’≈…%-]*[.:;?!]?$)");
    QStringList words = text.simplified().split(u' ');
    for (QString &word : words) {
        if (word.contains(plain))
            continue;
        const QString ticks = backticksAround(word, 1);
        const QString padding = ticks.size() > 1 ? QString(" ") : QString();
        word = ticks + padding + word + padding + ticks;
    }
    return words.join(u' ');
}

class MarkdownPage : public ReportPage
{
public:
    void heading(int level, const QString &text) override
    {
        m_text += QString(level, u'#') + ' ' + markdownLine(text) + "\n\n";
    }

    void facts(const Rows &rows) override
    {
        for (const auto &[name, value] : rows)
            m_text += "- **" + markdownLine(name) + ":** " + markdownLine(value) + '\n';
        m_text += '\n';
    }

    void block(Style style, const QString &label, const QString &text) override
    {
        if (style == Style::Folded)
            return;
        const QString fence = backticksAround(text, 3);
        m_text += "**" + markdownLine(label) + "**\n\n" + fence
                  + (style == Style::Diff ? QString("diff\n") : QString("text\n")) + text + '\n' + fence
                  + "\n\n";
    }

    void picture(const QString &label, const QString & /*type*/, const QByteArray & /*bytes*/) override
    {
        facts({{label, Tr::tr("a picture, which an export in HTML shows")}});
    }

    [[nodiscard]] QByteArray bytes() const override { return m_text.chopped(1).toUtf8(); }

private:
    QString m_text;
};

} // namespace

std::unique_ptr<ReportPage> makeMarkdownPage()
{
    return std::make_unique<MarkdownPage>();
}

} // namespace reins
