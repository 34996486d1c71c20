#pragma once

#include <QWidget>

class QPushButton;

namespace reins {

/// The buttons below a request: to send or revert one that is held, or to try a past one again.
class SendBar : public QWidget
{
    Q_OBJECT

public:
    explicit SendBar(QWidget *parent = nullptr);

    /// `holding` says that later requests will be held too.
    void offerHeld(bool edited, bool replyWritten, bool holding);
    void offerPast(bool loaded);

signals:
    void sendWanted();
    void sendAndStopWanted();
    void revertWanted();
    void tryAgainWanted();

private:
    void showButtons(bool held, bool holding);

    QPushButton *m_revert;
    QPushButton *m_tryAgain;
    QPushButton *m_sendAndStop;
    QPushButton *m_send;
};

} // namespace reins
