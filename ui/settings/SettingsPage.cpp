#include "ui/settings/SettingsPage.h"

#include "ui/common/Theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>

#include <algorithm>

namespace reins {

static QStringList searchableRowsOf(const QAbstractItemModel *model, const QModelIndex &parent = {})
{
    QStringList texts;
    for (int row = 0; row < model->rowCount(parent); ++row) {
        const QModelIndex index = model->index(row, 0, parent);
        texts.append(index.data().toString());
        if (model->hasChildren(index))
            texts += searchableRowsOf(model, index);
    }
    return texts;
}

static QStringList searchableTextsOf(const QWidget *widget)
{
    QStringList texts{widget->accessibleName(), widget->toolTip(),
                      widget->property("placeholderText").toString()};
    if (qobject_cast<const QLabel *>(widget) || qobject_cast<const QAbstractButton *>(widget)) {
        texts.append(widget->property("text").toString().remove(u'&'));
    } else if (const auto *box = qobject_cast<const QComboBox *>(widget)) {
        texts += searchableRowsOf(box->model());
    } else if (const auto *view = qobject_cast<const QAbstractItemView *>(widget); view && view->model()) {
        texts += searchableRowsOf(view->model());
    }
    return texts;
}

SettingsPage::SettingsPage(const QString &name, const QString &title, const QString &icon)
{
    setObjectName(name);
    setWindowTitle(title);
    setAccessibleName(title);
    setWindowIcon(themedIcon(icon));
}

bool SettingsPage::mentions(const QStringList &words) const
{
    QStringList texts{windowTitle()};
    for (const QWidget *widget : findChildren<QWidget *>()) {
        if (widget->isVisibleTo(this))
            texts += searchableTextsOf(widget);
    }
    const QString all = texts.join('\n');
    return std::ranges::all_of(
        words, [&all](const QString &word) { return all.contains(word, Qt::CaseInsensitive); });
}

} // namespace reins
