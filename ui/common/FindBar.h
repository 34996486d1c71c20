#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;

namespace reins {

/// A line for searching the text above it. It is hidden until it is wanted.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    /// Escape gives the keyboard back to `searched`.
    explicit FindBar(QWidget *searched);

    /// The one that belongs to a widget, or to the nearest around it that has one.
    static FindBar *around(const QWidget *widget);

    void present();
    void showOutcome(bool found);

signals:
    void findWanted(const QString &text, bool backwards);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void dismiss();

    QWidget *m_searched;
    QLineEdit *m_text;
    QLabel *m_outcome;
};

} // namespace reins
