#include "ui/wizard/WebForm.h"

#include "ui/common/FormParts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QUrl>

namespace reins {

static QStringList hostsTypedIn(const QLineEdit *field)
{
    static const QRegularExpression separators("[\\s,;]+");
    QStringList hosts = field->text().split(separators, Qt::SkipEmptyParts);
    // A rule covers subdomains as it is.
    for (QString &host : hosts)
        host = host.startsWith("*.") ? host.mid(2) : host;
    return hosts;
}

WebForm::WebForm(QWidget *parent)
    : OptionsForm(parent)
    , m_form(new QFormLayout(this))
    , m_provider(new QComboBox)
    , m_searxngUrl(new QLineEdit)
    , m_braveKey(makeKeyField())
    , m_serpApiKey(makeKeyField())
    , m_providerHint(makeHint())
    , m_contact(new QLineEdit)
    , m_allowed(new QLineEdit)
    , m_denied(new QLineEdit)
    , m_render(new QCheckBox(tr("Render pages with my installed Chromium")))
{
    m_provider->addItems({"DuckDuckGo", "SearXNG", "Brave", "SerpAPI"});
    m_provider->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_searxngUrl->setPlaceholderText(tr("Such as http://localhost:8888"));
    m_allowed->setPlaceholderText(tr("Such as wikipedia.org, localhost:3000"));
    m_denied->setPlaceholderText(tr("None"));
    m_render->setObjectName("renderPages");

    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(8);
    addField(m_form, tr("Search with:"), m_provider, "searchProvider");
    addField(m_form, tr("Address:"), m_searxngUrl, "searxngUrl");
    addField(m_form, tr("Brave key:"), m_braveKey, "braveKey");
    addField(m_form, tr("SerpAPI key:"), m_serpApiKey, "serpApiKey");
    m_form->addRow(QString(), m_providerHint);
    m_contact->setPlaceholderText(
        tr("Optional: an e-mail address, with which Wikipedia allows more searches"));
    addField(m_form, tr("Contact:"), m_contact, "contact");
    addField(m_form, tr("Allowed hosts:"), m_allowed, "allowedHosts");
    m_form->addRow(QString(),
                   makeHint(tr("Read without asking, with their subdomains, even at a local address.")));
    addField(m_form, tr("Denied hosts:"), m_denied, "deniedHosts");
    m_form->addRow(QString(), makeHint(tr("Web commands never visit these, even if they are allowed too.")));
    m_form->addRow(QString(), m_render);
    m_form->addRow(QString(), makeHint(tr("Only for pages that are empty without their scripts.")));

    connect(m_provider, &QComboBox::currentIndexChanged, this, &WebForm::followProvider);
    for (const QLineEdit *field : {m_searxngUrl, m_braveKey, m_serpApiKey, m_allowed, m_denied})
        connect(field, &QLineEdit::textChanged, this, &WebForm::changed);
    setFocusProxy(m_provider);
    followProvider();
}

void WebForm::setOptions(const RunOptions &options, const Secrets &secrets)
{
    m_provider->setCurrentIndex(std::to_underlying(options.web.search));
    m_searxngUrl->setText(options.web.searxngUrl);
    m_contact->setText(options.web.contact);
    m_braveKey->setText(secrets.braveKey);
    m_serpApiKey->setText(secrets.serpApiKey);
    m_allowed->setText(options.approval.allowHosts.join(", "));
    m_denied->setText(options.approval.denyHosts.join(", "));
    m_render->setChecked(options.web.renderPages);
}

void WebForm::applyTo(RunOptions &options) const
{
    options.web.search = provider();
    options.web.searxngUrl = m_searxngUrl->text().trimmed();
    options.web.contact = m_contact->text().trimmed();
    options.web.renderPages = m_render->isChecked();
    options.approval.allowHosts = hostsTypedIn(m_allowed);
    options.approval.denyHosts = hostsTypedIn(m_denied);
}

void WebForm::applyKeysTo(Secrets &secrets) const
{
    secrets.braveKey = m_braveKey->text().trimmed();
    secrets.serpApiKey = m_serpApiKey->text().trimmed();
}

QString WebForm::problem() const
{
    if (provider() == SearchProvider::SearXng && m_searxngUrl->text().trimmed().isEmpty())
        return tr("Give the address of your SearXNG server, or choose another search provider.");
    for (QLineEdit *key : {m_braveKey, m_serpApiKey}) {
        if (m_form->isRowVisible(key) && key->text().trimmed().isEmpty())
            return tr("%1 needs a key. Give one, or choose another search provider.")
                .arg(m_provider->currentText());
    }
    for (const QString &host : hostsTypedIn(m_allowed) + hostsTypedIn(m_denied)) {
        if (QUrl::fromUserInput(host).host().isEmpty())
            return tr("\"%1\" is not a host. Give a name such as example.org.").arg(host);
    }
    return {};
}

SearchProvider WebForm::provider() const
{
    return static_cast<SearchProvider>(m_provider->currentIndex());
}

void WebForm::followProvider()
{
    m_form->setRowVisible(m_searxngUrl, provider() == SearchProvider::SearXng);
    m_form->setRowVisible(m_contact, provider() == SearchProvider::DuckDuckGo);
    m_form->setRowVisible(m_braveKey, provider() == SearchProvider::Brave);
    m_form->setRowVisible(m_serpApiKey, provider() == SearchProvider::SerpApi);
    if (provider() == SearchProvider::DuckDuckGo)
        m_providerHint->setText(tr("Needs no key. When it is blocked, Wikipedia is searched instead."));
    else if (provider() == SearchProvider::SearXng)
        m_providerHint->setText(tr("The server must have its JSON format turned on."));
    else
        m_providerHint->setText(tr("The key is kept in the system keychain, or else until you quit."));
    emit changed();
}

} // namespace reins
