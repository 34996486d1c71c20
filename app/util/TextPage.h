#pragma once

#include <QJsonObject>

namespace reins {

/// The whole lines of a longer text that a result holds. They count from 1.
struct PageSpan
{
    /// The workspace's file; empty for other text, such as a web page.
    QString file;
    qint64 first = 1;
    /// Less than `first` when not even one line is whole.
    qint64 last = 0;
    qint64 total = 0;

    bool operator==(const PageSpan &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static std::optional<PageSpan> fromJson(const QJsonValue &json);
};

/// Lines with no gap between them, followed by a note on how to read on.
struct TextPage
{
    /// From line `first`: `limit` lines, or all for 0, as far as they fit in so many characters.
    static TextPage of(const QString &text, qint64 first, qint64 limit, qsizetype characters);
    /// The start of this page, with its note renewed.
    [[nodiscard]] TextPage shortened(qsizetype characters) const;

    QString text;
    PageSpan span;
};

qsizetype countLines(QStringView text);

/// The first of a page's notes, or of the marks of a cut, that stands in a text; empty if none does.
QString cutMarkIn(const QString &text);

/// A stretch of a long line, with an ellipsis where it was cut. By that, a Redactor finds a secret's remains.
QString excerptOf(QStringView line, qsizetype from, qsizetype length);

} // namespace reins
