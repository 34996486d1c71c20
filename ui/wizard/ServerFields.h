#pragma once

#include "core/Model.h"

#include <QHash>
#include <QObject>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace reins {

/// The server and key rows of a form. A key belongs to the server it was given for: when the address changes,
/// the key is put aside until the address comes back or the user asks for it.
class ServerFields : public QObject
{
    Q_OBJECT

public:
    ServerFields(QFormLayout *form, QObject *parent);

    void setEndpoint(const Endpoint &endpoint);
    [[nodiscard]] Endpoint endpoint() const;
    /// The scheme, host and port.
    [[nodiscard]] QString origin() const { return m_origin; }
    /// Empty when the server may be contacted.
    [[nodiscard]] QString problem() const;

signals:
    void changed();
    /// The user is done typing in one of the fields.
    void settled();

private:
    void followServer();
    void offerOtherKey();

    QLineEdit *m_server;
    QLineEdit *m_key;
    QLabel *m_keyHint;
    QPushButton *m_reuseKey;
    QString m_origin;
    QHash<QString, QString> m_keys;
    QString m_lastKeyOrigin;
};

} // namespace reins
