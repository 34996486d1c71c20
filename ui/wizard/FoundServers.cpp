#include "ui/wizard/FoundServers.h"

#include "chat/Profile.h"
#include "config/Keys.h"
#include "engine/Engine.h"

#include <QPushButton>

namespace reins {

FoundServers::FoundServers(Engine *engine, QWidget *parent)
    : Banner(parent)
    , m_engine(engine)
{
    setObjectName("foundServers");
}

void FoundServers::look()
{
    if (!m_places)
        return;
    for (const Profile &profile : profiles()) {
        const QString url = profile.usualUrl();
        if (url.isEmpty() || profile.keyVariable.isEmpty()
            || keyVariableFor({.baseUrl = url}) != profile.keyVariable)
            continue;
        const bool isOwn = profile.isHostOf(QUrl(url));
        m_offers.insert(serverOrigin(url),
                        {.title = isOwn ? profile.title : QUrl(serverOrigin(url)).authority(),
                         .sentence = tr("%1 is set.").arg(profile.keyVariable),
                         .server = {.baseUrl = url}});
    }
    showOffers();
    for (const Endpoint &place : std::as_const(*m_places)) {
        onReady(m_engine->listModels(place), this, [this, place](const Result<QStringList> &models) {
            if (models && !models->isEmpty())
                identify(place);
            else if (m_offers.remove(serverOrigin(place.baseUrl)) > 0)
                showOffers();
        });
    }
}

void FoundServers::setChosen(const QString &origin)
{
    if (std::exchange(m_chosen, origin) != origin)
        showOffers();
}

void FoundServers::identify(const Endpoint &place)
{
    onReady(m_engine->probeServer(place), this, [this, place](const ServerFacts &facts) {
        const QString address = QUrl(place.baseUrl).authority();
        const QString title = profileNamed(facts.profile).title;
        m_offers.insert(serverOrigin(place.baseUrl),
                        {.title = title.isEmpty() ? address : title,
                         .sentence = title.isEmpty() ? tr("A model server is running at %1.").arg(address)
                                                     : tr("%1 is running at %2.").arg(title, address),
                         .server = {.baseUrl = place.baseUrl, .profile = facts.profile}});
        showOffers();
    });
}

void FoundServers::showOffers()
{
    removeButtons();
    QStringList sentences;
    for (const Offer &offer : std::as_const(m_offers)) {
        if (serverOrigin(offer.server.baseUrl) == m_chosen)
            continue;
        sentences.append(offer.sentence);
        connect(addButton(tr("Use %1").arg(offer.title), "use " + offer.title), &QPushButton::clicked, this,
                [this, server = offer.server] { emit chosen(server); });
    }
    showMessage(Tone::Accent, sentences.join(' '));
}

} // namespace reins
