#pragma once

#include <QTextEdit>

namespace reins {

/// A plain-text field that is as tall as its text. Tab leaves it, and Shift+Return starts a new line.
class ParagraphEdit : public QTextEdit
{
    Q_OBJECT

public:
    explicit ParagraphEdit(int minimumLines, int maximumLines, QWidget *parent = nullptr);

    void setValue(const QString &text);
    /// Exactly what was set, unless the user has changed it.
    [[nodiscard]] QString value() const;

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void returnPressed();
    /// Pictures can be pasted only if something is connected to this.
    void picturePasted(const QImage &picture);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    [[nodiscard]] bool canInsertFromMimeData(const QMimeData *source) const override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    [[nodiscard]] bool takesAsPicture(const QMimeData *source) const;

    int m_minimumLines;
    int m_maximumLines;
    QString m_given;
    /// QTextDocument rewrites line ends and no-break spaces.
    QString m_givenAsShown;
};

} // namespace reins
