#pragma once

#include "events/Hold.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace reins {

/// Asks how long the edit to a held request is to last, and says what that comes to.
class EditScopeBox : public QWidget
{
    Q_OBJECT

public:
    explicit EditScopeBox(QWidget *parent = nullptr);

    /// Shown only while there is an edit. Each hold starts at EditScope::Once.
    void setEdit(const Hold *hold, const std::optional<ChatRequest> &edited);
    [[nodiscard]] EditScope scope() const;

private:
    void explain();

    qint64 m_hold = 0;
    HeldRequest m_held;
    ChatRequest m_edited;
    QComboBox *m_scope;
    QLabel *m_promise;
};

} // namespace reins
