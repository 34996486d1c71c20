#include "ui/wizard/ServerFields.h"

#include "core/RunOptions.h"
#include "llm/ServerAddress.h"
#include "ui/wizard/FormParts.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QUrl>

namespace reins {

static QString serverOrigin(const QString &address)
{
    return QUrl::fromUserInput(address).toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                                                 | QUrl::RemoveFragment);
}

ServerFields::ServerFields(QFormLayout *form, QObject *parent)
    : QObject(parent)
    , m_server(new QLineEdit)
    , m_key(new QLineEdit)
    , m_keyHint(makeHint())
    , m_reuseKey(makeButton(tr("Use it here"), "reuseKey"))
{
    m_key->setEchoMode(QLineEdit::Password);
    m_key->setPlaceholderText(tr("Most local servers need none"));
    m_keyHint->setObjectName("keyHint");

    QLabel *serverHint =
        makeHint(tr("Any Chat Completions server, such as http://localhost:11434/v1 for Ollama."));
    // In a form, a label that may wrap is given room for lines that it does not need.
    serverHint->setWordWrap(false);
    m_keyHint->setWordWrap(false);
    auto *keyNote = new QHBoxLayout;
    keyNote->addWidget(m_keyHint, 1);
    keyNote->addWidget(m_reuseKey);
    addField(form, tr("Server:"), m_server, "server");
    form->addRow(QString(), serverHint);
    addField(form, tr("API key:"), m_key, "key");
    form->addRow(QString(), keyNote);

    connect(m_server, &QLineEdit::textChanged, this, &ServerFields::followServer);
    connect(m_key, &QLineEdit::textChanged, this, [this] {
        offerOtherKey();
        emit changed();
    });
    connect(m_server, &QLineEdit::editingFinished, this, &ServerFields::settled);
    connect(m_key, &QLineEdit::editingFinished, this, &ServerFields::settled);
    connect(m_reuseKey, &QPushButton::clicked, this, [this] {
        m_key->setText(m_keys.value(m_lastKeyOrigin));
        emit settled();
    });
}

void ServerFields::setEndpoint(const Endpoint &endpoint)
{
    m_server->setText(endpoint.baseUrl);
    m_keys.clear();
    m_key->setText(endpoint.key);
    offerOtherKey();
}

Endpoint ServerFields::endpoint() const
{
    return {m_server->text().trimmed(), m_key->text().trimmed()};
}

QString ServerFields::problem() const
{
    if (const auto address = ServerAddress::resolve(endpoint(), {}); !address)
        return address.error();
    if (m_origin == serverOrigin(RunOptions().baseUrl) && endpoint().key.isEmpty())
        return tr("%1 needs an API key. Enter one, or give another server.").arg(QUrl(m_origin).host());
    return {};
}

void ServerFields::followServer()
{
    if (const QString origin = serverOrigin(m_server->text()); origin != m_origin) {
        m_keys.insert(m_origin, m_key->text());
        if (!m_key->text().isEmpty())
            m_lastKeyOrigin = m_origin;
        m_origin = origin;
        m_key->setText(m_keys.value(origin));
        offerOtherKey();
    }
    emit changed();
}

void ServerFields::offerOtherKey()
{
    const bool putAside =
        m_key->text().isEmpty() && m_lastKeyOrigin != m_origin && !m_keys.value(m_lastKeyOrigin).isEmpty();
    m_reuseKey->setVisible(putAside);
    m_keyHint->setText(putAside ? tr("Your key was given for another server, so it is not sent to this one.")
                                : tr("Sent to this server only, and never written to disk."));
}

} // namespace reins
