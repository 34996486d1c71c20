#pragma once

#include "events/Hold.h"

#include <QElapsedTimer>
#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace reins {

/// One thing that waits for the user: a heading, a body, and a row of buttons.
class HoldCard : public QWidget
{
    Q_OBJECT

public:
    HoldCard(const Hold &hold, const QString &heading);

    [[nodiscard]] const Hold &hold() const { return m_hold; }

    /// What Ctrl+Return does.
    virtual void confirm() = 0;
    /// What Ctrl+E does.
    virtual void edit() = 0;

signals:
    void decided(const reins::Decision &decision);
    /// It wants a different height.
    void reshaped();

protected:
    template <typename Subject>
    [[nodiscard]] const Subject &subject() const
    {
        return std::get<Subject>(m_hold.subject);
    }
    [[nodiscard]] QBoxLayout *body() const { return m_body; }
    [[nodiscard]] QBoxLayout *buttons() const { return m_buttons; }
    QPushButton *addButton(const QString &text, const QString &objectName, const QString &icon = {});
    /// Long enough that a key press was meant for this card, and not for the one before.
    [[nodiscard]] bool hasBeenSeen() const;

    void showEvent(QShowEvent *event) override;

private:
    Hold m_hold;
    QBoxLayout *m_body;
    QBoxLayout *m_buttons;
    QElapsedTimer m_shown;
};

} // namespace reins
