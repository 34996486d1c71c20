#pragma once

#include "ui/timeline/TimelineEntry.h"

#include <QFont>
#include <QPalette>
#include <QSet>
#include <QTextCursor>

namespace reins {

/// Writes an entry as blocks after the cursor. All text goes in as text, and the only links are its own:
/// "request:SEQ", "source:SEQ", "settings:search", "file:ROW/PART", "fold:ROW/LABEL", "changes:STEP",
/// "rewind:SEQ", "allow:HOST" and "fork:STEP".
class EntryWriter
{
public:
    /// The colour that the view paints behind a block, or as a line above it.
    static constexpr int panelProperty = QTextFormat::UserProperty;
    static constexpr int ruleProperty = QTextFormat::UserProperty + 1;
    /// The key of the picture that the view paints over an empty block.
    static constexpr int pictureProperty = QTextFormat::UserProperty + 2;
    static constexpr int panelPadding = 5;
    static constexpr int sectionGap = 22;

    /// `unfolded` holds the fold links that are open.
    EntryWriter(const QTextCursor &cursor, const QPalette &palette, const QSet<QString> &unfolded);

    void write(const TimelineEntry &entry, int row);

private:
    void writeHeading(const TimelineEntry &entry, bool first);
    void writePart(const TimelinePart &part, int row, qsizetype position);
    void startPart(const TimelinePart &part);
    void writeStyled(const QString &text, TimelinePart::Style style);
    void leaveRoomForPicture(const TimelinePart &file);
    void writeText(QString text, const QTextCharFormat &format);
    void writeLink(const QString &text, const QString &link);
    [[nodiscard]] QTextCharFormat formatOf(TimelinePart::Style style) const;
    [[nodiscard]] QTextCharFormat toned(Tone tone) const;
    [[nodiscard]] QColor tint(Tone tone, float strength) const;

    QTextCursor m_cursor;
    QPalette m_palette;
    QSet<QString> m_unfolded;
    QFont m_font;
    qreal m_labelWidth;
};

} // namespace reins
