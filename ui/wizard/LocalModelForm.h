#pragma once

#include "chat/Model.h"
#include "local/Install.h"

#include <QFuture>
#include <QWidget>

class QButtonGroup;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace reins {

class Banner;
class Engine;

/// Chooses a model to run on this computer, and downloads and loads it when the user asks.
class LocalModelForm : public QWidget
{
    Q_OBJECT

public:
    explicit LocalModelForm(Engine *engine, QWidget *parent = nullptr);
    ~LocalModelForm() override;
    Q_DISABLE_COPY_MOVE(LocalModelForm)

    /// With no file, a downloaded model is chosen, or else the one that suits this computer.
    void setModel(const LocalModel &model);
    [[nodiscard]] LocalModel model() const;
    /// Empty when the form is fit to use.
    [[nodiscard]] QString problem() const;

signals:
    void changed();

protected:
    void showEvent(QShowEvent *event) override;

private:
    enum class Activity : quint8 { None, Downloading, Loading };

    QLayout *makeChoices();
    void browse();
    /// Null for a file of the user's.
    [[nodiscard]] const local::OfferedModel *offered() const;
    [[nodiscard]] bool lacksModel() const;
    [[nodiscard]] bool lacksServer() const;
    [[nodiscard]] QString downloadTerms() const;

    void followChoice();
    void setActivity(Activity activity);
    void act();
    void download(bool withServer);
    void load();
    void showProgress(const local::Progress &progress);

    Engine *m_engine;
    QList<local::OfferedModel> m_offered = local::offeredModels();
    QButtonGroup *m_choices;
    QList<QLabel *> m_facts;
    QLineEdit *m_file;
    QPushButton *m_browse;
    QSpinBox *m_window;
    QPushButton *m_action;
    QLabel *m_note;
    QProgressBar *m_progress;
    Banner *m_status;
    QPushButton *m_upgrade;

    Activity m_activity = Activity::None;
    std::stop_source m_stop;
    QFuture<Result<>> m_download;
    /// Counts the changes that make a load under way stale.
    int m_version = 0;
};

} // namespace reins
