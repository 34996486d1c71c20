#include "web/HtmlText.h"

#include "web/Html.h"

#include <QRegularExpression>
#include <QSet>

#include <array>
#include <span>

namespace reins {

namespace {

constexpr qsizetype longestLabel = 200;

bool isOneOfTags(HtmlNode node, std::initializer_list<GumboTag> tags)
{
    return std::ranges::find(tags, node.tag()) != tags.end();
}

bool isNeverText(HtmlNode node)
{
    return isOneOfTags(node,
                       {GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE, GUMBO_TAG_NOSCRIPT, GUMBO_TAG_SVG, GUMBO_TAG_TITLE,
                        GUMBO_TAG_IFRAME, GUMBO_TAG_SELECT, GUMBO_TAG_NOFRAMES, GUMBO_TAG_NOEMBED});
}

bool isHiddenElement(HtmlNode node)
{
    static const QRegularExpression style("display\\s*:\\s*none", QRegularExpression::CaseInsensitiveOption);
    // A body is hidden only until its scripts have run.
    return !isOneOfTags(node, {GUMBO_TAG_HTML, GUMBO_TAG_BODY})
           && ((node.has("hidden") && node.attribute("hidden") != "until-found")
               || (node.has("style") && style.match(node.attribute("style")).hasMatch()));
}

bool isMenuElement(HtmlNode node, bool inArticle)
{
    static const QStringList roles{"navigation", "banner", "contentinfo", "complementary",
                                   "search",     "menu",   "dialog"};
    static const QStringList names{"nav",     "navbar", "navigation",   "menu",
                                   "sidebar", "footer", "cookie-banner"};
    return node.tag() == GUMBO_TAG_NAV || roles.contains(node.attribute("role"))
           || (!inArticle
               && (isOneOfTags(node, {GUMBO_TAG_HEADER, GUMBO_TAG_FOOTER, GUMBO_TAG_ASIDE})
                   || names.contains(node.attribute("id")) || names.contains(node.attribute("class"))));
}

int headingLevel(HtmlNode node)
{
    return node.tag() >= GUMBO_TAG_H1 && node.tag() <= GUMBO_TAG_H6 ? node.tag() - GUMBO_TAG_H1 + 1 : 0;
}

int lineBreaksAround(HtmlNode node)
{
    if (headingLevel(node) > 0
        || isOneOfTags(node, {GUMBO_TAG_P, GUMBO_TAG_PRE, GUMBO_TAG_TABLE, GUMBO_TAG_BLOCKQUOTE,
                              GUMBO_TAG_ARTICLE, GUMBO_TAG_SECTION, GUMBO_TAG_HR}))
        return 2;
    return isOneOfTags(node, {GUMBO_TAG_DIV,     GUMBO_TAG_BR,         GUMBO_TAG_LI,      GUMBO_TAG_TR,
                              GUMBO_TAG_DT,      GUMBO_TAG_DD,         GUMBO_TAG_UL,      GUMBO_TAG_OL,
                              GUMBO_TAG_CAPTION, GUMBO_TAG_FIGCAPTION, GUMBO_TAG_SUMMARY, GUMBO_TAG_HEADER,
                              GUMBO_TAG_FOOTER,  GUMBO_TAG_NAV,        GUMBO_TAG_MAIN,    GUMBO_TAG_ASIDE,
                              GUMBO_TAG_ADDRESS, GUMBO_TAG_CENTER,     GUMBO_TAG_FORM,    GUMBO_TAG_BUTTON})
               ? 1
               : 0;
}

/// Lays text out in lines. Spaces, breaks and marks wait for the next character, so empty elements leave
/// nothing.
class PlainTextLayout
{
public:
    void enter(HtmlNode node)
    {
        const bool inCell = m_cellDepth > 0 && m_cellIsEmpty;
        if (!inCell)
            m_breaks = std::max(m_breaks, lineBreaksAround(node));
        if (const int level = headingLevel(node); level > 0)
            m_mark = QString(level, '#') + ' ';
        else if (node.tag() == GUMBO_TAG_LI)
            m_mark = markOfItem();
        else if (isOneOfTags(node, {GUMBO_TAG_OL, GUMBO_TAG_UL}))
            startList(node);
        else if (node.tag() == GUMBO_TAG_SUP)
            m_mark = "^";
        else if (isOneOfTags(node, {GUMBO_TAG_TD, GUMBO_TAG_TH}))
            startCell();
    }

    void leave(HtmlNode node)
    {
        m_breaks = std::max(m_breaks, lineBreaksAround(node));
        if (headingLevel(node) > 0 || isOneOfTags(node, {GUMBO_TAG_LI, GUMBO_TAG_SUP}))
            m_mark.clear();
        if (isOneOfTags(node, {GUMBO_TAG_OL, GUMBO_TAG_UL}) && !m_lists.isEmpty())
            m_lists.removeLast();
        if (node.tag() == GUMBO_TAG_TR)
            m_bars = 0;
        if (isOneOfTags(node, {GUMBO_TAG_TD, GUMBO_TAG_TH})) {
            --m_cellDepth;
            m_cellIsEmpty = false;
            m_breaks = m_bars > 0 ? m_breaks : 0;
        }
    }

    void write(const QString &characters, bool preformatted)
    {
        for (const QChar character : characters) {
            if (character.isSpace() && !preformatted) {
                m_space = true;
                continue;
            }
            if (m_breaks > 0)
                m_text += QString(m_breaks, '\n');
            else if (m_space || m_bars > 0)
                m_text += ' ';
            m_text += QString("| ").repeated(m_bars) + m_mark + character;
            m_mark.clear();
            m_breaks = m_bars = 0;
            m_space = m_cellIsEmpty = false;
        }
    }

    [[nodiscard]] QString text() const { return m_text.trimmed(); }

private:
    /// The next item's number, and what is added for each. A step of 0 is a list with no numbers.
    struct Numbering
    {
        qint64 next = 0;
        int step = 0;
    };

    void startList(HtmlNode list)
    {
        const bool reversed = list.has("reversed");
        if (list.tag() == GUMBO_TAG_UL || (reversed && !list.has("start")))
            m_lists.append(Numbering());
        else
            m_lists.append({list.has("start") ? list.attribute("start").toInt() : 1, reversed ? -1 : 1});
    }

    QString markOfItem()
    {
        if (m_lists.isEmpty() || m_lists.last().step == 0)
            return "- ";
        Numbering &list = m_lists.last();
        return QString("%1. ").arg(std::exchange(list.next, list.next + list.step));
    }

    /// Empty cells count too, so that values stay under their headings.
    void startCell()
    {
        ++m_bars;
        ++m_cellDepth;
        m_cellIsEmpty = true;
    }

    QString m_text;
    QString m_mark;
    QList<Numbering> m_lists;
    int m_breaks = 0;
    int m_bars = 0;
    int m_cellDepth = 0;
    bool m_cellIsEmpty = false;
    bool m_space = false;
};

class PageWalker
{
public:
    explicit PageWalker(QUrl address)
        : m_base(std::move(address))
    {
    }

    Page read(HtmlNode root)
    {
        constexpr qsizetype nextToNoText = 100;
        root.walk([this](HtmlNode node) { return enter(node); }, [this](HtmlNode node) { leave(node); });

        // Pages misuse <main> and menu tags, so a choice that leaves little gives way to a wider one.
        QString text = m_layouts[Everything].text();
        for (const Region region : {Content, Main}) {
            const QString narrower = m_layouts.at(region).text();
            if (narrower.size() >= std::min(4 * nextToNoText, text.size() / 10) && !narrower.isEmpty())
                text = narrower;
        }
        m_page.setText(text);
        m_page.needsScripts = m_hasScripts && text.size() < nextToNoText;
        for (const Region region : {Main, Content, Everything})
            collectLinks(region);
        return m_page;
    }

private:
    /// Each lies within the one before.
    enum Region : quint8 { Everything, Content, Main };

    struct Place
    {
        Region region = Content;
        bool inArticle = false;
        bool preformatted = false;
        bool hidden = false;
        /// The index in m_links of the link around this place, or -1.
        qsizetype link = -1;
    };

    bool enter(HtmlNode node)
    {
        Place place = m_places.last();
        if (!node.isElement()) {
            write(node.ownText(), place);
            return false;
        }
        readMetadata(node);
        if (isNeverText(node))
            return false;

        const bool isMain = node.tag() == GUMBO_TAG_MAIN || node.attribute("role") == "main";
        if (isMain)
            place.region = Main;
        else if (isMenuElement(node, place.inArticle))
            place.region = Everything;
        place.inArticle |= isMain || node.tag() == GUMBO_TAG_ARTICLE;
        place.preformatted |= node.tag() == GUMBO_TAG_PRE;
        place.hidden |= isHiddenElement(node);
        if (isOneOfTags(node, {GUMBO_TAG_A, GUMBO_TAG_AREA}) && node.has("href")) {
            place.link = m_links.size();
            m_links.append({{.url = node.attribute("href")}, place.hidden ? Everything : place.region});
        }
        if (node.tag() == GUMBO_TAG_IMG)
            label(place, node.attribute("alt"));
        m_places.append(place);
        for (PlainTextLayout &layout : layoutsAt(place))
            layout.enter(node);
        return true;
    }

    void leave(HtmlNode node)
    {
        for (PlainTextLayout &layout : layoutsAt(m_places.takeLast()))
            layout.leave(node);
    }

    std::span<PlainTextLayout> layoutsAt(const Place &place)
    {
        return std::span(m_layouts).first(place.hidden ? 0 : place.region + 1);
    }

    void write(const QString &text, const Place &place)
    {
        label(place, text);
        for (PlainTextLayout &layout : layoutsAt(place))
            layout.write(text, place.preformatted);
    }

    void label(const Place &place, const QString &text)
    {
        if (place.link >= 0)
            m_links[place.link].first.text += text;
    }

    void readMetadata(HtmlNode node)
    {
        static const QRegularExpression target("url\\s*=\\s*[\"']?([^\"']+)",
                                               QRegularExpression::CaseInsensitiveOption);
        if (node.tag() == GUMBO_TAG_SCRIPT) {
            m_hasScripts = true;
        } else if (node.tag() == GUMBO_TAG_TITLE && m_page.title.isEmpty()) {
            m_page.title = node.text().left(longestLabel);
        } else if (node.tag() == GUMBO_TAG_BASE && node.has("href") && !std::exchange(m_hasBase, true)) {
            m_base = m_base.resolved(QUrl(node.attribute("href").trimmed()));
        } else if (node.tag() == GUMBO_TAG_META && node.attribute("http-equiv").toLower() == "refresh") {
            m_links.append(
                {{"The page has moved here", target.match(node.attribute("content")).captured(1)}, Main});
        } else if (isOneOfTags(node, {GUMBO_TAG_FRAME, GUMBO_TAG_IFRAME})) {
            m_links.append({{"A frame in the page", node.attribute("src")}, Everything});
        }
    }

    void collectLinks(Region wanted)
    {
        constexpr qsizetype longestAddress = 2000;
        for (const auto &[link, region] : std::as_const(m_links)) {
            if (region != wanted || m_page.links.size() == Page::mostLinks)
                continue;
            const QString href = link.url.trimmed();
            const QUrl url =
                m_base.resolved(QUrl(href)).adjusted(QUrl::RemoveFragment | QUrl::RemoveUserInfo);
            const QString address = url.toString(QUrl::EncodeSpaces);
            const bool isWeb = (url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty();
            if (!isWeb || href.isEmpty() || href.startsWith('#') || address.size() > longestAddress
                || m_listed.contains(address))
                continue;
            m_listed.insert(address);
            m_page.links.append({link.text.simplified().left(longestLabel), address});
        }
    }

    QUrl m_base;
    Page m_page;
    QList<Place> m_places{Place()};
    std::array<PlainTextLayout, 3> m_layouts;
    QList<std::pair<PageLink, Region>> m_links;
    QSet<QString> m_listed;
    bool m_hasScripts = false;
    bool m_hasBase = false;
};

} // namespace

Page pageFromHtml(const QByteArray &utf8, const QUrl &address)
{
    return PageWalker(address).read(HtmlDocument(utf8).root());
}

} // namespace reins
