#include "ui/wizard/ServerFields.h"

#include "config/Keys.h"
#include "llm/ServerAddress.h"
#include "session/ServerKeys.h"
#include "ui/common/FormParts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QUrl>

namespace reins {

ServerFields::ServerFields(QFormLayout *form, QObject *parent)
    : QObject(parent)
    , m_provider(new QComboBox)
    , m_server(new QLineEdit)
    , m_key(new QLineEdit)
    , m_keyHint(makeHint())
    , m_reuseKey(makeButton(tr("Use it here"), "reuseKey"))
{
    for (const Profile &profile : profiles())
        m_provider->addItem(profile.title, profile.name);
    m_provider->addItem(tr("Another server"));
    m_key->setEchoMode(QLineEdit::Password);
    m_keyHint->setObjectName("keyHint");

    // In a form, a label that may wrap is given room for lines that it does not need.
    m_keyHint->setWordWrap(false);
    auto *keyNote = new QHBoxLayout;
    keyNote->addWidget(m_keyHint, 1);
    keyNote->addWidget(m_reuseKey);
    addField(form, tr("Provider:"), m_provider, "provider");
    addField(form, tr("Server:"), m_server, "server");
    addField(form, tr("API key:"), m_key, "key");
    form->addRow(QString(), keyNote);

    connect(m_provider, &QComboBox::activated, this, [this] {
        const Profile &profile = profileNamed(m_provider->currentData().toString());
        if (profile.name != likelyProfileOf(endpoint()).name)
            choose({.baseUrl = profile.livesAnywhere() ? profile.usualUrl() : profile.baseUrl,
                    .profile = profile.name});
    });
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

void ServerFields::useKeys(const ServerKeys *keys)
{
    m_knownKeys = keys;
    connect(keys, &ServerKeys::changed, this, [this] {
        m_keys.clear();
        if (!m_key->isModified() && !knownKey().isEmpty())
            m_key->setText(knownKey());
    });
    connect(keys, &ServerKeys::loaded, this, [this] {
        if (m_key->isVisible())
            emit settled();
    });
}

void ServerFields::setEndpoint(const Endpoint &endpoint)
{
    m_server->setText(endpoint.baseUrl);
    m_profile = endpoint.profile;
    m_keys.clear();
    m_key->setText(endpoint.key);
    showProvider();
    offerOtherKey();
}

void ServerFields::choose(const Endpoint &server)
{
    m_server->setText(server.baseUrl);
    m_profile = server.profile;
    showProvider();
    emit changed();
    emit settled();
    if (server.baseUrl.isEmpty())
        m_server->setFocus();
    else if (!problem().isEmpty())
        m_key->setFocus();
}

Endpoint ServerFields::endpoint() const
{
    return {m_server->text().trimmed(), m_key->text().trimmed(), m_profile};
}

QString ServerFields::problem() const
{
    if (const auto address = ServerAddress::resolve(endpoint(), {}); !address)
        return address.error();
    if (profileOf(endpoint()).isHostOf(QUrl(m_origin)) && endpoint().key.isEmpty())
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
        // A provider that may live anywhere stays chosen, until the address is plainly another's.
        const QString likely = likelyProfileOf({.baseUrl = m_server->text()}).name;
        if (!profileNamed(m_profile).livesAnywhere() || (!likely.isEmpty() && likely != m_profile))
            m_profile.clear();
        m_key->setText(m_keys.value(origin, knownKey()));
        showProvider();
        offerOtherKey();
    }
    emit changed();
}

void ServerFields::showProvider()
{
    const Profile &profile = likelyProfileOf(endpoint());
    m_provider->setCurrentIndex(profile.name.isEmpty() ? m_provider->count() - 1
                                                       : m_provider->findData(profile.name));
    m_server->setPlaceholderText(profile.name.isEmpty()
                                     ? tr("The URL of any Chat Completions server; most end in /v1")
                                     : profile.exampleUrl);
    m_key->setPlaceholderText(profile.keyVariable.isEmpty()
                                  ? tr("Most local servers need none")
                                  : tr("Paste it here, or set %1").arg(profile.keyVariable));
}

void ServerFields::offerOtherKey()
{
    const bool putAside =
        m_key->text().isEmpty() && m_lastKeyOrigin != m_origin && !m_keys.value(m_lastKeyOrigin).isEmpty();
    m_reuseKey->setVisible(putAside);
    const QString variable =
        keyVariableFor({.baseUrl = m_origin, .profile = m_profile, .keyServer = m_origin});
    if (putAside)
        m_keyHint->setText(tr("Your key was given for another server, so it is not sent to this one."));
    else if (!variable.isEmpty() && qEnvironmentVariable(qPrintable(variable)).trimmed() == endpoint().key)
        m_keyHint->setText(tr("From %1. Sent to this server only.").arg(variable));
    else
        m_keyHint->setText(
            tr("Sent to this server only. Kept in the system keychain, or else until you quit."));
}

QString ServerFields::knownKey() const
{
    return m_knownKeys ? m_knownKeys->secretsFor({.baseUrl = m_origin, .profile = m_profile}).modelKey
                       : QString();
}

} // namespace reins
