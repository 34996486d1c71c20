#include "ui/common/FusionStyle.h"

#include "ui/common/Theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace reins {
namespace {

/// The palette's text colour, thinned so that it suits a light window and a dark one.
QColor washOf(const QStyleOption *option, float strength)
{
    QColor colour = option->palette.color(QPalette::Active, QPalette::WindowText);
    colour.setAlphaF(strength);
    return colour;
}

void drawRounded(QPainter *painter, const QRectF &area, const QColor &fill, const QColor &edge,
                 qreal radius = 4)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(edge);
    painter->setBrush(fill);
    painter->drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

void drawButton(const QStyleOption *option, QPainter *painter)
{
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    const bool isEnabled = option->state.testFlag(QStyle::State_Enabled);
    const bool standsOut = option->state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)
                           || (button && button->features.testFlag(QStyleOptionButton::DefaultButton));
    const QColor edge = isEnabled && standsOut ? toneColor(option->palette, Tone::Accent)
                                               : washOf(option, isEnabled ? 0.22F : 0.1F);
    drawRounded(painter, option->rect,
                option->palette.color(isDark(option->palette) ? QPalette::Button : QPalette::Base), edge);
    if (option->state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On))
        drawRounded(painter, option->rect, washOf(option, 0.14F), Qt::transparent);
    else if (isEnabled && option->state.testFlag(QStyle::State_MouseOver))
        drawRounded(painter, option->rect, washOf(option, 0.06F), Qt::transparent);
}

void drawTab(const QStyleOption *option, QPainter *painter)
{
    const QRect &area = option->rect;
    if (option->state.testFlag(QStyle::State_Selected))
        painter->fillRect(area.left() + 4, area.bottom() - 1, area.width() - 8, 2,
                          toneColor(option->palette, Tone::Accent));
    else if (option->state.testFlag(QStyle::State_MouseOver))
        drawRounded(painter, area.adjusted(2, 2, -2, -3), washOf(option, 0.06F), Qt::transparent);
}

/// Fusion without its gradients and boxes.
class AdaptedFusion : public QProxyStyle
{
public:
    AdaptedFusion()
        : QProxyStyle(QString("fusion"))
    {
    }

    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override
    {
        if (metric == PM_ScrollBarExtent)
            return 12;
        return QProxyStyle::pixelMetric(metric, option, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                           const QWidget *widget) const override
    {
        return QProxyStyle::sizeFromContents(type, option, size, widget)
               + QSize(type == CT_PushButton ? 8 : 0, 0);
    }

    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override
    {
        const QRect &area = option->rect;
        if (element == CE_TabBarTabShape) {
            drawTab(option, painter);
        } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
            painter->fillRect(area, option->palette.base());
            painter->fillRect(area.left(), area.bottom(), area.width(), 1, washOf(option, 0.15F));
            painter->fillRect(area.right(), area.top() + 4, 1, area.height() - 8, washOf(option, 0.1F));
        } else if (element == CE_Splitter) {
            painter->fillRect(area, washOf(option, option->state.testFlag(State_MouseOver) ? 0.2F : 0));
        } else if (element != CE_SizeGrip) {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                            const QWidget *widget) const override
    {
        if (control != CC_ScrollBar) {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
            return;
        }
        painter->fillRect(option->rect, option->palette.base());
        drawRounded(
            painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
            washOf(option, option->state.testFlag(State_MouseOver) ? 0.45F : 0.25F), Qt::transparent, 3);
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
        if (element == PE_PanelButtonCommand) {
            drawButton(option, painter);
            return;
        }
        if (element == PE_FrameTabWidget || element == PE_FrameTabBarBase) {
            const QRect &area = option->rect;
            painter->fillRect(area.left(), element == PE_FrameTabWidget ? area.top() + 1 : area.bottom(),
                              area.width(), 1, washOf(option, 0.15F));
            return;
        }
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool isFrame = element == PE_PanelMenu || element == PE_Frame || element == PE_FrameLineEdit;
        const bool faint = element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton || isFrame;
        if (!faint || !isDark(option->palette))
            return;
        const bool focused = option->state.testFlags(State_HasFocus | State_KeyboardFocusChange);
        QColor outline = toneColor(option->palette, focused ? Tone::Accent : Tone::Muted);
        outline.setAlphaF((isFrame && !focused) || !option->state.testFlag(State_Enabled) ? 0.35F : 0.8F);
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
