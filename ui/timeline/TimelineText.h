#pragma once

#include <QSet>
#include <QString>

class QTextEdit;

namespace reins {

class TimelineRows;

/// The stretch of a timeline's rows that is written into a view's document.
class TimelineText
{
public:
    TimelineText(QTextEdit *view, const TimelineRows *rows);

    /// For rows that have the earlier steps too. What is written stays until it is replaced.
    void setRows(const TimelineRows *rows);
    /// Paths in it become links.
    void setWorkspace(const QString &folder) { m_workspace = folder; }
    /// The folds that are not as they began. A change shows once its row is written again.
    QSet<QString> &toggled() { return m_toggled; }

    [[nodiscard]] int first() const { return m_first; }
    [[nodiscard]] int end() const { return m_first + count(); }
    [[nodiscard]] int count() const { return static_cast<int>(m_lengths.size()); }
    [[nodiscard]] bool has(int row) const { return row >= m_first && row < end(); }
    /// In characters and in pixels.
    [[nodiscard]] int positionOf(int row) const;
    [[nodiscard]] int topOf(int row) const;

    /// The end of up to `most` rows from `first` on, or of fewer if those take so many frames to lay out.
    [[nodiscard]] int endWithin(int first, int most, int frames = 1) const;
    /// The same for the rows before `end`.
    [[nodiscard]] int firstWithin(int end, int most, int frames = 1) const;

    void replace(int first, int end);
    /// These two work at either end of the stretch.
    void insert(int first, int end);
    void remove(int first, int end);
    void rewrite(int row);

private:
    /// Gives its length.
    int write(int row, int position);

    QTextEdit *m_view;
    const TimelineRows *m_rows;
    /// The first row in the document, and the length in characters of each row from there on.
    int m_first = 0;
    QList<int> m_lengths;
    QSet<QString> m_toggled;
    QString m_workspace;
};

} // namespace reins
