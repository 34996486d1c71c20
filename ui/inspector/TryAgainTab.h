#pragma once

#include "options/RunOptions.h"
#include "trial/RunTrial.h"
#include "ui/common/SpendingText.h"
#include "ui/inspector/PastRequest.h"

#include <QWidget>

#include <stop_token>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QScrollArea;
class QSpinBox;

namespace reins {

class Engine;
class Banner;
class RequestView;
class TriedEditBar;

/// Sends a past request again, edited or to other models, and shows the replies side by side. The run knows
/// nothing of it. Closing the dialog cancels the calls.
class TryAgainTab : public QWidget
{
    Q_OBJECT

public:
    TryAgainTab(Engine *engine, RunOptions options, Secrets secrets, const PastRequest &past,
                QWidget *parent = nullptr);
    ~TryAgainTab() override;
    Q_DISABLE_COPY_MOVE(TryAgainTab)

signals:
    void forkWanted(const QString &run, const reins::trial::ProposedEdit &proposed);
    void trialWanted(const QString &run, const reins::trial::ProposedEdit &proposed);

private:
    [[nodiscard]] QWidget *makeRequestSide(const PastRequest &past);
    [[nodiscard]] QLayout *makeControls();
    void takeEdit(const ChatRequest &request);
    [[nodiscard]] QStringList models() const;
    void send();
    void sendOnce(const QString &model);
    void refresh();

    Engine *m_engine;
    RunOptions m_options;
    Secrets m_secrets;
    ChatRequest m_original;
    ChatRequest m_request;
    std::stop_source m_stop;
    int m_sent = 0;
    int m_sentEarlier = 0;
    int m_waiting = 0;
    Spending m_spent;

    RequestView *m_view;
    TriedEditBar *m_editBar;
    QScrollArea *m_scroll;
    QBoxLayout *m_columns;
    QLineEdit *m_models;
    QSpinBox *m_times;
    QPushButton *m_send;
    QPushButton *m_stopButton;
    QLabel *m_total;
    Banner *m_agreement;
    std::optional<QString> m_gistInRun;
    /// Of the tries that were sent last.
    QStringList m_gists;
};

} // namespace reins
