#pragma once

#include "chat/Model.h"
#include "ui/common/Banner.h"

namespace reins {

class Engine;

/// Offers what the user already has: servers that run on this computer, and providers whose key is in the
/// environment. It is hidden while there is nothing but the chosen server.
class FoundServers : public Banner
{
    Q_OBJECT

public:
    explicit FoundServers(Engine *engine, QWidget *parent = nullptr);

    /// Until this is called, look() does nothing.
    void lookAt(const QList<Endpoint> &servers) { m_places = servers; }
    /// Asks each place for its models, with no key.
    void look();
    void setChosen(const QString &origin);

signals:
    void chosen(const reins::Endpoint &server);

private:
    struct Offer
    {
        QString title;
        QString sentence;
        Endpoint server;
    };

    void identify(const Endpoint &place);
    void showOffers();

    Engine *m_engine;
    std::optional<QList<Endpoint>> m_places;
    /// By origin.
    QMap<QString, Offer> m_offers;
    QString m_chosen;
};

} // namespace reins
