#include "ui/approvals/HoldCard.h"

#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reins {

HoldCard::HoldCard(const Hold &hold, const QString &heading)
    : m_hold(hold)
    , m_body(new QVBoxLayout)
    , m_buttons(new QHBoxLayout)
{
    QLabel *label = makeHeading(heading);
    label->setObjectName("holdHeading");
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(label);
    if (!hold.breakpoint.isEmpty()) {
        QLabel *why = makeHint(tr("Breakpoint: %1").arg(hold.breakpoint.simplified()));
        why->setObjectName("holdBreakpoint");
        why->setWordWrap(false);
        why->setSizePolicy(label->sizePolicy());
        layout->addWidget(why);
    }
    layout->addLayout(m_body, 1);
    layout->addLayout(m_buttons);
}

QPushButton *HoldCard::addButton(const QString &text, const QString &objectName, const QString &icon)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    if (!icon.isEmpty())
        button->setIcon(themedIcon(icon));
    m_buttons->addWidget(button);
    return button;
}

bool HoldCard::hasBeenSeen() const
{
    constexpr int glanceMs = 300;
    return isVisible() && m_shown.hasExpired(glanceMs);
}

void HoldCard::showEvent(QShowEvent *event)
{
    m_shown.start();
    QWidget::showEvent(event);
}

} // namespace reins
