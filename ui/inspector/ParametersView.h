#pragma once

#include "chat/Chat.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;

namespace reins {

/// What a request asks for besides its messages. The model and temperature can be edited.
class ParametersView : public QWidget
{
    Q_OBJECT

public:
    explicit ParametersView(QWidget *parent = nullptr);

    void setRequest(const ChatRequest &request);
    void setEditable(bool editable);

signals:
    /// Empty when the user has cleared the field.
    void modelEdited(const QString &model);
    void temperatureEdited(std::optional<double> temperature);

private:
    void readTemperature();
    void enableFields();

    QLineEdit *m_model;
    QDoubleSpinBox *m_temperature;
    QCheckBox *m_serverTemperature;
    QLabel *m_purpose;
    QLabel *m_limit;
    QLabel *m_format;
    QLabel *m_stop;
    QLabel *m_api;
    QLabel *m_effort;
    QLabel *m_tools;
    bool m_editable = false;
    bool m_takesTemperature = true;
};

} // namespace reins
