#pragma once

#include "journal/TextSearch.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace reins {

class Engine;
class TextTable;

/// Finds text in every run as it is typed. It is not modal, so that the matches can be visited in turn.
class FindPanel : public QWidget
{
    Q_OBJECT

public:
    FindPanel(Engine *engine, QWidget *parent);
    ~FindPanel() override;
    Q_DISABLE_COPY_MOVE(FindPanel)

    /// Comes forward, and searches again for what it has, since the runs may have changed.
    void present();
    void search();

signals:
    /// Step 0 stands for the run as a whole.
    void matchChosen(const QString &run, int step, const QString &text);

private:
    void showMatches(const QString &text, const TextMatches &found);

    Engine *m_engine;
    QLineEdit *m_text;
    TextTable *m_list;
    QLabel *m_summary;
    QTimer m_pause;
    std::stop_source m_search;
    QString m_found;
    QList<TextMatch> m_matches;
};

} // namespace reins
