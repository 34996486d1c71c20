#pragma once

#include "ui/timeline/StyledCursor.h"
#include "ui/timeline/TimelineEntry.h"

#include <QFont>
#include <QSet>

namespace reins {

/// Writes an entry as blocks after the cursor. The only links are Reins's own, which EntryBrowser and
/// TimelineView follow.
class EntryWriter
{
public:
    static constexpr int sectionGap = 22;

    /// `toggled` holds the fold links that the user has used.
    EntryWriter(StyledCursor cursor, const QSet<QString> &toggled, int row);

    void write(const TimelineEntry &entry);

    /// Hides the commands below a step's heading.
    static QString stepFoldOf(int row) { return QString("fold:%1/step").arg(row); }
    /// Opens all that is folded in a row.
    static QString wholeFoldOf(int row) { return QString("fold:%1/whole").arg(row); }

private:
    [[nodiscard]] bool isOpen(const QString &fold) const
    {
        return m_toggled.contains(fold) != m_toggled.contains(wholeFoldOf(m_row));
    }
    [[nodiscard]] QString detailsFold() const { return QString("fold:%1/details").arg(m_row); }
    void writeHeading(const TimelineEntry &entry);
    void writePart(const TimelinePart &part, qsizetype position);
    void writeFoldable(const TimelinePart &part);
    void startPart(const TimelinePart &part, bool mayHavePanel = true);
    /// Starts the part too.
    void writeBody(const TimelinePart &part, const QString &text);
    void writeStyled(const QString &text, const TimelinePart &part);
    void leaveRoomForPicture(const TimelinePart &file);

    StyledCursor m_cursor;
    QSet<QString> m_toggled;
    int m_row;
    QFont m_font;
    qreal m_labelWidth;
};

} // namespace reins
