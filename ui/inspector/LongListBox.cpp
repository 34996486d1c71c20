#include "ui/inspector/LongListBox.h"

#include <QListView>
#include <QProxyStyle>

namespace reins {
namespace {

/// A style sheet could say the same, but would stop the box from following the palette.
class DropDownStyle : public QProxyStyle
{
public:
    using QProxyStyle::QProxyStyle;

    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *data) const override
    {
        return hint == SH_ComboBox_Popup ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

LongListBox::LongListBox(QWidget *parent)
    : QComboBox(parent)
{
    auto *dropDown = new DropDownStyle(style()->name());
    setStyle(dropDown);
    auto *list = new QListView;
    list->setUniformItemSizes(true);
    setView(list);
    dropDown->setParent(this);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(12);
    setMaxVisibleItems(20);
}

} // namespace reins
