#pragma once

#include "ui/common/Theme.h"

#include <QTextCursor>

namespace reins {

/// Writes text, code and links in the timeline's look. All text goes in as text.
class StyledCursor : public QTextCursor
{
public:
    /// The colour that the view paints behind a block, or as a line above it.
    static constexpr int panelProperty = QTextFormat::UserProperty;
    static constexpr int ruleProperty = QTextFormat::UserProperty + 1;
    /// The key of the picture that the view paints over an empty block.
    static constexpr int pictureProperty = QTextFormat::UserProperty + 2;
    static constexpr int panelPadding = 5;

    StyledCursor(const QTextCursor &cursor, const QPalette &palette, QString workspace);

    /// Or else a first word in Arabic or Hebrew would turn the label, the indent and the panel round.
    [[nodiscard]] static QTextBlockFormat leftToRightBlock();
    [[nodiscard]] static QTextCharFormat monospaced();
    [[nodiscard]] QTextCharFormat toned(Tone tone) const;
    [[nodiscard]] QColor tint(Tone tone, float strength) const;
    void makePanel(QTextBlockFormat &block, Tone tone) const;

    void write(QString text, const QTextCharFormat &format = {});
    /// Makes links of the workspace's files that it names, with their lines.
    void writeWithPaths(const QString &text, const QTextCharFormat &format = {});
    void writeCode(const QString &code, const QString &language);
    void writeLink(const QString &text, const QString &link, QTextCharFormat format = {});
    /// One that keeps in the background until it is wanted.
    void writeQuietLink(const QString &text, const QString &link);

    /// Empty unless the path names a file within the workspace.
    QString linkToFile(QString path, int line);

private:
    QPalette m_palette;
    QString m_workspace;
    int m_filesLookedFor = 0;
};

/// Such as "allow:example.org", with whatever the target holds kept intact.
QString timelineLink(const QString &kind, const QString &target);
QString targetOfLink(const QUrl &link);

} // namespace reins
