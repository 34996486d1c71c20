#pragma once

#include "agent/Memory.h"
#include "ui/common/SidePanel.h"

#include <QTimer>

class QPushButton;

namespace reins {

class Banner;
class Engine;
class SearchableList;

/// A run's running summary and all that it can recall, to read, search and delete. It reads the journal only
/// while it is on show.
class MemoryPanel : public SidePanel
{
    Q_OBJECT

public:
    explicit MemoryPanel(Engine *engine, QWidget *parent = nullptr);

    void setRun(const RunSummary &run) override;
    void addEvents(const QList<Event> &events) override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    void load();
    void showMemories(const QList<Memory> &memories);
    [[nodiscard]] QList<qint64> selectedMemories() const;
    void askToForget();
    void forget();

    Engine *m_engine;
    SearchableList *m_list;
    QPushButton *m_delete;
    Banner *m_question;
    Banner *m_problem;
    /// Gathers a fast run's steps into one reading.
    QTimer m_reload;
    QString m_run;
    QString m_summary;
    /// What the question on show is about.
    QList<qint64> m_toForget;
};

} // namespace reins
