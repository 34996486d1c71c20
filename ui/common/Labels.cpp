#include "ui/common/Labels.h"

namespace reins {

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
