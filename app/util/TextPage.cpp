#include "util/TextPage.h"

#include <QRegularExpression>

namespace reins {

QJsonObject PageSpan::toJson() const
{
    return {{"file", file}, {"first", first}, {"last", last}, {"total", total}};
}

std::optional<PageSpan> PageSpan::fromJson(const QJsonValue &json)
{
    if (!json["total"].isDouble())
        return std::nullopt;
    return PageSpan{json["file"].toString(), json["first"].toInteger(), json["last"].toInteger(),
                    json["total"].toInteger()};
}

qsizetype countLines(QStringView text)
{
    return text.count(u'\n') + (text.isEmpty() || text.endsWith(u'\n') ? 0 : 1);
}

static QStringView firstLinesOf(QStringView text, qint64 lines)
{
    qsizetype end = 0;
    for (; lines > 0 && end < text.size(); --lines) {
        const qsizetype feed = text.indexOf(u'\n', end);
        end = feed < 0 ? text.size() : feed + 1;
    }
    return text.first(end);
}

/// `lines` begin at the span's first. The span's last is worked out.
static TextPage pageFrom(QStringView lines, PageSpan span, qsizetype characters)
{
    const QStringView fitting = lines.left(std::max<qsizetype>(characters, 0));
    const QStringView whole =
        fitting.size() == lines.size() ? lines : fitting.first(fitting.lastIndexOf(u'\n') + 1);
    span.last = span.first + countLines(whole) - 1;
    if (whole.isEmpty()) {
        QString text = fitting.chopped(fitting.isValidUtf16() || fitting.isEmpty() ? 0 : 1).toString()
                       + "\n[This line is cut short; a program can read the rest of it.]";
        if (span.first < span.total)
            text += QString("\n[Read on with offset %1.]").arg(span.first + 1);
        return {text, span};
    }
    if (span.last == span.total)
        return {whole.toString(), span};
    return {whole.toString()
                + QString("[Lines %1 to %2 of %3. Read on with offset %4.]")
                      .arg(span.first)
                      .arg(span.last)
                      .arg(span.total)
                      .arg(span.last + 1),
            span};
}

TextPage TextPage::of(const QString &text, qint64 first, qint64 limit, qsizetype characters)
{
    const QStringView rest = QStringView(text).sliced(firstLinesOf(text, first - 1).size());
    return pageFrom(limit > 0 ? firstLinesOf(rest, limit) : rest, {.first = first, .total = countLines(text)},
                    characters);
}

TextPage TextPage::shortened(qsizetype characters) const
{
    const qint64 whole = span.last - span.first + 1;
    const QStringView lines = firstLinesOf(text, std::max<qint64>(whole, 1));
    // A line that was cut short must not pass for a whole one.
    return pageFrom(lines, span, whole > 0 ? characters : std::min(characters, lines.size() - 1));
}

QString excerptOf(QStringView line, qsizetype from, qsizetype length)
{
    return (from > 0 ? QString("…") : QString()) + line.mid(from, length).toString()
           + (from + length < line.size() ? QString("…") : QString());
}

QString cutMarkIn(const QString &text)
{
    static const QRegularExpression mark(R"(\[Lines \d+ to \d+ of \d+\. Read on with offset \d+\.\])"
                                         R"(|\[This line is cut short; a program can read the rest of it\.\])"
                                         R"(|\[\.\.\. \d+ characters left out)");
    return mark.match(text).captured();
}

} // namespace reins
