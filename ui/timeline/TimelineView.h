#pragma once

#include "ui/timeline/EntryBrowser.h"
#include "ui/timeline/TimelineText.h"

#include <QUrl>

class QPushButton;

namespace reins {

class TimelineModel;

/// Shows a timeline as one text, so that a selection can span steps. Only a window of rows is laid out, and
/// it slides as the user scrolls, so a long run costs no more than a short one. The view follows the end
/// unless the user has scrolled away or selected something.
class TimelineView : public EntryBrowser
{
    Q_OBJECT

public:
    explicit TimelineView(TimelineModel *model, QWidget *parent = nullptr);

    /// Says that the model has only a run's latest steps. A link to elsewhere then waits for showWholeRun().
    void awaitWholeRun() { m_awaitsWholeRun = true; }
    /// Changes to a model that has the earlier steps too, and keeps the reader's place.
    void showWholeRun(TimelineModel *model);

    void showLatest();
    void showStep(int step, const QString &text);

    /// Goes to the next place that has the text, in any step, folded or not, and answers with searched().
    void findText(const QString &text, bool backwards);
    /// Paths in it become links.
    void setWorkspace(const QString &folder) { m_text.setWorkspace(folder); }

signals:
    void searched(bool found);

protected:
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void connectModel();
    void showRows(int first, int end);
    void fillView();
    void scrollTo(int y);
    void takeNewRows();
    void rewriteRow(int row);
    void restoreSelection(int anchor, int position);
    void followLink(const QUrl &link);
    void openLink(const QUrl &link);
    void toggleFold(const QString &link, int row);
    bool selectInRow(int row, const QString &text, bool backwards, const QTextCursor &from);
    void searchRows(const QString &text, bool backwards, int row, int rowsLeft);
    void scrolled();
    void slide();
    void keepUp();

    /// At a height in the viewport.
    [[nodiscard]] int rowAt(int y) const;
    [[nodiscard]] bool atEnd() const;

    TimelineModel *m_model;
    TimelineText m_text;
    QPushButton *m_latest;
    int m_foundRow = -1;
    /// Counts searches, of which only the last goes on.
    int m_searches = 0;
    bool m_following = true;
    bool m_writing = false;
    bool m_awaitsWholeRun = false;
    QUrl m_waitingLink;
};

} // namespace reins
