#include "ui/common/Labels.h"

#include <QPainter>

namespace reins {

namespace {

class ElidedLabel : public QLabel
{
public:
    [[nodiscard]] QSize sizeHint() const override { return {1, QLabel::sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        const QRect area = rect().adjusted(indent(), 0, -indent(), 0);
        QPainter(this).drawText(area, Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
    }
};

} // namespace

QLabel *makeTitle()
{
    auto *label = new ElidedLabel;
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    label->setMinimumWidth(1);
    return label;
}

QLabel *makeHeading(const QString &text, double scale)
{
    auto *heading = new QLabel(text);
    heading->setTextFormat(Qt::PlainText);
    QFont font = heading->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    heading->setFont(font);
    return heading;
}

QLabel *makePlaceholder(const QString &objectName, const QString &text)
{
    auto *label = new QLabel(text);
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(16);
    label->setMinimumWidth(1);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace reins
