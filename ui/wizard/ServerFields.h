#pragma once

#include "chat/Model.h"

#include <QHash>
#include <QObject>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace reins {

class ServerKeys;

/// The provider, server and key rows of a form. A key belongs to the server it was given for: when the
/// address changes, the key is put aside until the address comes back or the user asks for it.
class ServerFields : public QObject
{
    Q_OBJECT

public:
    ServerFields(QFormLayout *form, QObject *parent);

    void useKeys(const ServerKeys *keys);

    void setEndpoint(const Endpoint &endpoint);
    /// Moves to a server as if the user had typed its address. The endpoint's key is not used.
    void choose(const Endpoint &server);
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
    void showProvider();
    void offerOtherKey();
    [[nodiscard]] QString knownKey() const;

    const ServerKeys *m_knownKeys = nullptr;
    QComboBox *m_provider;
    QLineEdit *m_server;
    QLineEdit *m_key;
    QLabel *m_keyHint;
    QPushButton *m_reuseKey;
    QString m_origin;
    /// The one that the user named. Empty leaves it to the URL.
    QString m_profile;
    QHash<QString, QString> m_keys;
    QString m_lastKeyOrigin;
};

} // namespace reins
