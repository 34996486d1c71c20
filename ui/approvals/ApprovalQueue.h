#pragma once

#include "events/Hold.h"

#include <QWidget>

class QPushButton;
class QTabBar;

namespace reins {

class BatchCard;
class HoldCard;

/// What waits for the user in one run, a card at a time and the oldest first. It is hidden while nothing
/// waits, and never takes the keyboard unasked.
class ApprovalQueue : public QWidget
{
    Q_OBJECT

public:
    explicit ApprovalQueue(QWidget *parent = nullptr);

    /// Cards that are still held keep what the user has typed.
    void setHolds(const QList<Hold> &holds);
    /// Null while nothing waits.
    [[nodiscard]] HoldCard *currentCard() const;

signals:
    void decided(qint64 hold, const reins::Decision &decision);
    void sendPromptWanted();
    void editPromptWanted();
    void writeReplyWanted();
    /// The card that has the keyboard is going away.
    void focusReleased();
    void reshaped();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    HoldCard *makeCard(const Hold &hold);
    void addCard(const Hold &hold);
    void removeCard(qsizetype position);
    void releaseFocus(const HoldCard *card);
    void showCurrent();
    [[nodiscard]] QList<Hold> batchable() const;
    void openBatch();
    void closeBatch();

    QTabBar *m_tabs;
    QPushButton *m_approveAll;
    QList<HoldCard *> m_cards;
    /// Shown in the place of the current card while it is open.
    BatchCard *m_batch = nullptr;
};

} // namespace reins
