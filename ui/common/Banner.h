#pragma once

#include "ui/common/Theme.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace reins {

/// An inline message in plain, selectable text, with buttons below it. It is hidden until it has something to
/// say, and never takes the keyboard:
///
///     banner->showMessage(Tone::Bad, error);
///     connect(banner->addButton(tr("Try again")), &QPushButton::clicked, this, &Panel::retry);
class Banner : public QWidget
{
    Q_OBJECT

public:
    explicit Banner(QWidget *parent = nullptr);

    /// Keeps the buttons. An empty text hides the banner.
    void showMessage(Tone tone, const QString &text);
    /// Drops the text and hides the banner, but keeps the buttons.
    void clear();
    [[nodiscard]] QString text() const;
    [[nodiscard]] Tone tone() const { return m_tone; }

    QPushButton *addButton(const QString &text, const QString &objectName = {});
    /// Safe to call from a button's own click.
    void removeButtons();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone = Tone::Accent;
    QLabel *m_label;
    QBoxLayout *m_buttons;
};

} // namespace reins
