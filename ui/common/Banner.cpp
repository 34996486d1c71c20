#include "ui/common/Banner.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStyle>

namespace reins {
namespace {

constexpr int bannerPadding = 8;
constexpr int bannerIconSize = 16;

QString bannerIconName(Tone tone)
{
    switch (tone) {
    case Tone::Good:
        return "check";
    case Tone::Warning:
        return "warning";
    case Tone::Bad:
        return "error";
    case Tone::Muted:
    case Tone::Accent:
        break;
    }
    return "info";
}

} // namespace

Banner::Banner(QWidget *parent)
    : QWidget(parent)
    , m_label(new QLabel)
    , m_buttons(new QHBoxLayout)
{
    m_label->setTextFormat(Qt::PlainText);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setWordWrap(true);
    // A long path or address must not widen the window.
    m_label->setMinimumWidth(1);
    m_buttons->addStretch();

    auto *content = new QVBoxLayout;
    content->addWidget(m_label);
    content->addLayout(m_buttons);
    // A spacer changes sides with the layout's direction, which a margin does not.
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(bannerPadding, bannerPadding, bannerPadding, bannerPadding);
    layout->addSpacing(bannerIconSize + bannerPadding);
    layout->addLayout(content);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::showMessage(Tone tone, const QString &text)
{
    m_tone = tone;
    const bool news = !text.isEmpty() && text != m_label->text();
    m_label->setText(text);
    setVisible(!text.isEmpty());
    update();
    if (news && QAccessible::isActive()) {
        QAccessibleEvent alert(m_label, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void Banner::clear()
{
    showMessage(m_tone, {});
}

QString Banner::text() const
{
    return m_label->text();
}

QPushButton *Banner::addButton(const QString &text, const QString &objectName)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    m_buttons->insertWidget(m_buttons->count() - 1, button);
    return button;
}

void Banner::removeButtons()
{
    for (QPushButton *button : findChildren<QPushButton *>()) {
        m_buttons->removeWidget(button);
        button->setObjectName(QString());
        button->hide();
        button->deleteLater();
    }
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QColor border = toneColor(palette(), m_tone);
    border.setAlphaF(0.45F);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(border);
    painter.setBrush(toneBackground(palette(), m_tone));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    const int top = m_label->y() + ((fontMetrics().height() - bannerIconSize) / 2);
    const QRect icon(bannerPadding, top, bannerIconSize, bannerIconSize);
    themedIcon(bannerIconName(m_tone), m_tone)
        .paint(&painter, QStyle::visualRect(layoutDirection(), rect(), icon));
}

} // namespace reins
