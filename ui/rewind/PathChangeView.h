#pragma once

#include <QSplitter>

class QTreeView;

namespace reins {

class CodeEditor;
class Engine;
class PathChangeModel;

/// A list of changed paths above the diff of the current one.
class PathChangeView : public QSplitter
{
    Q_OBJECT

public:
    PathChangeView(Engine *engine, QString run, PathChangeModel *model, QWidget *parent = nullptr);

    /// Empty when the list is.
    [[nodiscard]] QString currentPath() const;

private:
    void takeNewList();
    void showDiff(const QModelIndex &index);

    Engine *m_engine;
    QString m_run;
    PathChangeModel *m_model;
    QTreeView *m_list;
    CodeEditor *m_diff;
    /// Counts the diffs asked for, of which only the last is shown.
    int m_asked = 0;
};

} // namespace reins
