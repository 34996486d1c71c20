#pragma once

#include <QJsonObject>
#include <QList>

namespace reins {

struct PageLink
{
    QString text;
    /// Absolute, and without a fragment.
    QString url;
};

/// What there is to read in a web page or a PDF.
struct Page
{
    static constexpr qsizetype longestText = 2'000'000;
    static constexpr qsizetype mostLinks = 5000;

    QString title;
    QString text;
    /// Those in the text come before those in menus.
    QList<PageLink> links;
    /// The text went on past longestText.
    bool cut = false;
    /// It has scripts, and next to no text.
    bool needsScripts = false;

    void setText(const QString &whole);
    /// A line for the model when the text was cut, or nothing.
    [[nodiscard]] QString cutRemark() const;

    [[nodiscard]] QJsonObject toJson() const;
    static Page fromJson(const QJsonObject &json);
};

} // namespace reins
