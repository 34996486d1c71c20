#include "ui/settings/SettingsPage.h"

#include "ui/common/FormParts.h"
#include "ui/common/Theme.h"
#include "ui/settings/SearchHighlight.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QMap>

#include <algorithm>

namespace reins {

static QModelIndexList searchableRowsOf(const QAbstractItemModel *model, const QModelIndex &parent = {})
{
    QModelIndexList rows;
    for (int row = 0; model && row < model->rowCount(parent); ++row) {
        const QModelIndex index = model->index(row, 0, parent);
        rows.append(index);
        if (model->hasChildren(index))
            rows += searchableRowsOf(model, index);
    }
    return rows;
}

static QModelIndexList searchableRowsIn(const QWidget *widget)
{
    if (const auto *box = qobject_cast<const QComboBox *>(widget))
        return searchableRowsOf(box->model());
    const auto *view = qobject_cast<const QAbstractItemView *>(widget);
    return view && !qobject_cast<const QHeaderView *>(view) ? searchableRowsOf(view->model())
                                                            : QModelIndexList();
}

static qsizetype countOfWordsIn(const QString &text, const QStringList &words)
{
    return std::ranges::count_if(
        words, [&text](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

static QStringList searchableTextsOf(const QWidget *widget)
{
    QStringList texts{widget->accessibleName(), widget->toolTip(),
                      widget->property("placeholderText").toString()};
    if (qobject_cast<const QLabel *>(widget) || qobject_cast<const QAbstractButton *>(widget))
        texts.append(withoutMnemonic(widget->property("text").toString()));
    for (const QModelIndex &row : searchableRowsIn(widget))
        texts.append(row.data().toString());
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
    return countOfWordsIn(texts.join('\n'), words) == words.size();
}

void SettingsPage::pointOut(const QStringList &words)
{
    qDeleteAll(findChildren<QWidget *>("matchMark"));
    // Then the page itself is what was sought.
    if (countOfWordsIn(windowTitle(), words) == words.size())
        return;
    QMap<qsizetype, QWidgetList> byWordsFound;
    for (QWidget *widget : findChildren<QWidget *>()) {
        const qsizetype found = countOfWordsIn(searchableTextsOf(widget).join('\n'), words);
        if (found > 0 && widget->isVisibleTo(this))
            byWordsFound[found].append(widget);
    }
    if (byWordsFound.isEmpty())
        return;
    const auto wordsInRow = [&words](const QModelIndex &row) {
        return countOfWordsIn(row.data().toString(), words);
    };
    for (QWidget *control : std::as_const(byWordsFound.last())) {
        const QModelIndexList rows = searchableRowsIn(control);
        const auto best = std::ranges::max_element(rows, {}, wordsInRow);
        new SearchHighlight(control, best != rows.end() && wordsInRow(*best) > 0 ? *best : QModelIndex());
    }
}

} // namespace reins
