#include "web/Html.h"

#include <QStringList>

#include <span>
#include <vector>

namespace reins {

static std::span<void *> childrenOf(const GumboNode *element)
{
    return {element->v.element.children.data, element->v.element.children.length};
}

bool HtmlNode::has(const char *attribute) const
{
    return isElement() && gumbo_get_attribute(&m_node->v.element.attributes, attribute) != nullptr;
}

QString HtmlNode::attribute(const char *name) const
{
    const GumboAttribute *found =
        isElement() ? gumbo_get_attribute(&m_node->v.element.attributes, name) : nullptr;
    return found ? QString::fromUtf8(found->value) : QString();
}

bool HtmlNode::hasClass(const char *name) const
{
    return attribute("class").simplified().split(' ').contains(QLatin1StringView(name));
}

QString HtmlNode::ownText() const
{
    const bool isText = m_node->type == GUMBO_NODE_TEXT || m_node->type == GUMBO_NODE_WHITESPACE;
    return isText ? QString::fromUtf8(m_node->v.text.text) : QString();
}

QString HtmlNode::text() const
{
    QString all;
    walk([&all](HtmlNode node) {
        all += node.ownText();
        return true;
    });
    return all.simplified();
}

void HtmlNode::walk(const Visitor &enter, const std::function<void(HtmlNode)> &leave) const
{
    std::vector<std::pair<HtmlNode, size_t>> path;
    if (enter(*this))
        path.emplace_back(*this, 0);
    while (!path.empty()) {
        const HtmlNode node = path.back().first;
        const size_t next = path.back().second++;
        if (node.isElement() && next < childrenOf(node.m_node).size()) {
            if (const HtmlNode child(static_cast<GumboNode *>(childrenOf(node.m_node)[next])); enter(child))
                path.emplace_back(child, 0);
            continue;
        }
        path.pop_back();
        if (leave)
            leave(node);
    }
}

QList<HtmlNode> HtmlNode::withClass(const char *name) const
{
    QList<HtmlNode> found;
    walk([&found, name](HtmlNode node) {
        const bool matches = node.hasClass(name);
        if (matches)
            found.append(node);
        return !matches;
    });
    return found;
}

HtmlDocument::HtmlDocument(QByteArray utf8)
    : m_source(std::move(utf8))
{
    // Each recorded error would hold a copy of the open elements.
    m_options.max_errors = 0;
    m_output =
        gumbo_parse_with_options(&m_options, m_source.constData(), static_cast<size_t>(m_source.size()));
}

HtmlDocument::~HtmlDocument()
{
    // Gumbo frees a tree by recursion, so the nodes are first made children of the root.
    std::vector<void *> nodes(childrenOf(m_output->root).begin(), childrenOf(m_output->root).end());
    for (size_t i = 0; i < nodes.size(); ++i) {
        auto *node = static_cast<GumboNode *>(nodes[i]);
        if (node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE) {
            nodes.insert(nodes.end(), childrenOf(node).begin(), childrenOf(node).end());
            node->v.element.children.length = 0;
        }
    }
    GumboVector &children = m_output->root->v.element.children;
    // Gumbo owns this memory, and frees it with free().
    void *grown = std::realloc(static_cast<void *>(children.data), (nodes.size() + 1) * sizeof(void *));
    children.data = static_cast<void **>(grown);
    Q_CHECK_PTR(children.data);
    std::ranges::copy(nodes, children.data);
    children.length = static_cast<unsigned>(nodes.size());
    gumbo_destroy_output(&m_options, m_output);
}

} // namespace reins
