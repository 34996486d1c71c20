#include "ui/common/FusionStyle.h"

#include "ui/common/Theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace reins {
namespace {

class AdaptedFusion : public QProxyStyle
{
public:
    AdaptedFusion()
        : QProxyStyle(QString("fusion"))
    {
    }

    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *result) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, result);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool faint =
            element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton || element == PE_PanelMenu;
        if (!faint || !isDark(option->palette))
            return;
        const bool focused = option->state.testFlags(State_HasFocus | State_KeyboardFocusChange);
        QColor outline = toneColor(option->palette, focused ? Tone::Accent : Tone::Muted);
        outline.setAlphaF(element == PE_PanelMenu || !option->state.testFlag(State_Enabled) ? 0.35F : 0.8F);
        const QRectF edge = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(outline);
        painter->setBrush(Qt::NoBrush);
        if (element == PE_IndicatorRadioButton)
            painter->drawEllipse(edge);
        else
            painter->drawRect(edge);
        painter->restore();
    }
};

} // namespace

void adaptFusionStyle()
{
    if (QApplication::style()->name() == "fusion")
        QApplication::setStyle(new AdaptedFusion);
}

} // namespace reins
