#include "util/Links.h"

#include <QRegularExpression>
#include <QUrl>

namespace reins {

/// A closing bracket belongs to the address only if the address opened it.
static QString withoutSurroundings(QString link)
{
    int depth = 0;
    for (qsizetype i = 0; i < link.size(); ++i) {
        if (link.at(i) == '(' || link.at(i) == '[')
            ++depth;
        else if ((link.at(i) == ')' || link.at(i) == ']') && --depth < 0)
            link.truncate(i);
    }
    while (QStringView(u".,;:!?'*_~").contains(link.back()))
        link.chop(1);
    return link.replace("&amp;", "&");
}

QStringList findLinks(const QString &text)
{
    static const QRegularExpression link(
        R"(https?://[\w\[][^\s<>"`|\\{}\x{2018}-\x{201F}\x{3000}-\x{303F}\x{FF00}-\x{FF1F}]*)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    QStringList links;
    if (!text.contains(u"://"))
        return links;
    for (const QRegularExpressionMatch &match : link.globalMatch(text))
        links.append(withoutSurroundings(match.captured()));
    links.removeDuplicates();
    return links;
}

QString linkIdentity(const QString &link)
{
    QUrl url(link);
    if (url.host().startsWith("www."))
        url.setHost(url.host().sliced(4));
    QString path = url.path();
    if (path.endsWith('/'))
        path.chop(1);
    return url.isValid() ? url.authority() + path + '?' + url.query(QUrl::FullyDecoded) : link;
}

} // namespace reins
