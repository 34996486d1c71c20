#include "ui/workspace/EvenLayout.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QTextBlock>
#include <QTextLayout>

#include <numeric>

namespace reins {
namespace {

class EvenLayout : public QObject
{
public:
    explicit EvenLayout(QAbstractTextDocumentLayout *layout)
        : QObject(layout)
        , m_layout(layout)
    {
        layout->installEventFilter(this);
    }

    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() != QEvent::Timer)
            return false;
        constexpr int partLength = 3000;
        const QTextDocument *document = m_layout->document();
        const QTextBlock next = firstWithoutLayout();
        const QTextBlock last = document->findBlock(next.position() + partLength);
        if (!next.isValid() || !last.isValid())
            return false;
        m_layout->blockBoundingRect(last);
        return hasLayout(next);
    }

private:
    static bool hasLayout(const QTextBlock &block) { return block.layout()->lineCount() > 0; }

    [[nodiscard]] QTextBlock firstWithoutLayout() const
    {
        const QTextDocument *document = m_layout->document();
        int low = 0;
        for (int high = document->blockCount(); low < high;) {
            const int middle = std::midpoint(low, high);
            if (hasLayout(document->findBlockByNumber(middle)))
                low = middle + 1;
            else
                high = middle;
        }
        return document->findBlockByNumber(low);
    }

    QAbstractTextDocumentLayout *m_layout;
};

} // namespace

void layOutEvenly(QTextDocument *document)
{
    new EvenLayout(document->documentLayout());
}

} // namespace reins
