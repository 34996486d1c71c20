#include "web/Page.h"

#include <QJsonArray>

namespace reins {

void Page::setText(const QString &whole)
{
    cut = whole.size() > longestText;
    text = whole.left(longestText).trimmed();
}

QString Page::cutRemark() const
{
    return cut ? QString("\n[The text is cut after %1 characters.]").arg(longestText) : QString();
}

QJsonObject Page::toJson() const
{
    QJsonArray pairs;
    for (const PageLink &link : links)
        pairs.append(QJsonArray{link.text, link.url});
    return {
        {"title", title}, {"text", text}, {"links", pairs}, {"cut", cut}, {"needs_scripts", needsScripts}};
}

Page Page::fromJson(const QJsonObject &json)
{
    Page page{.title = json["title"].toString(),
              .text = json["text"].toString(),
              .cut = json["cut"].toBool(),
              .needsScripts = json["needs_scripts"].toBool()};
    for (const QJsonValue pair : json["links"].toArray())
        page.links.append({pair[0].toString(), pair[1].toString()});
    return page;
}

} // namespace reins
