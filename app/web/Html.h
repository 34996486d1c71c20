#pragma once

#include <QString>

#include <functional>
#include <gumbo.h>

namespace reins {

/// A node of an HtmlDocument, valid as long as that is.
class HtmlNode
{
public:
    using Visitor = std::function<bool(HtmlNode)>;

    explicit HtmlNode(const GumboNode *node)
        : m_node(node)
    {
    }

    [[nodiscard]] bool isElement() const { return m_node->type == GUMBO_NODE_ELEMENT; }
    /// GUMBO_TAG_UNKNOWN for anything but an element.
    [[nodiscard]] GumboTag tag() const { return isElement() ? m_node->v.element.tag : GUMBO_TAG_UNKNOWN; }
    [[nodiscard]] bool has(const char *attribute) const;
    [[nodiscard]] QString attribute(const char *name) const;
    [[nodiscard]] bool hasClass(const char *name) const;
    /// The characters of a text node.
    [[nodiscard]] QString ownText() const;
    /// All the text below, on one line.
    [[nodiscard]] QString text() const;

    /// Visits this node and those below it in order, without recursion. When `enter` returns true the node's
    /// children are visited, and then `leave` is called.
    void walk(const Visitor &enter, const std::function<void(HtmlNode)> &leave = {}) const;
    /// The outermost elements that have the class.
    [[nodiscard]] QList<HtmlNode> withClass(const char *name) const;

private:
    const GumboNode *m_node;
};

/// HTML parsed as a browser would. Gumbo's time grows with the square of the nesting depth, so a page from
/// anywhere goes through readHtml() instead.
class HtmlDocument
{
public:
    explicit HtmlDocument(QByteArray utf8);
    ~HtmlDocument();
    Q_DISABLE_COPY_MOVE(HtmlDocument)

    [[nodiscard]] HtmlNode root() const { return HtmlNode(m_output->root); }

private:
    QByteArray m_source;
    GumboOptions m_options = kGumboDefaultOptions;
    GumboOutput *m_output = nullptr;
};

} // namespace reins
